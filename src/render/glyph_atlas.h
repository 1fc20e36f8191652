// Glyphs, rasterised when they are first drawn at a size. The renderer uploads them later.
#pragma once

#include "render/id_table.h"
#include "render/pages.h"
#include "text/font.h"

namespace rondo {

/// Clear texels around each glyph. Its quad takes in one of them, and filtering reaches the other.
inline constexpr int glyph_border = 2;

/// Sizes and shifts are counted in these parts of a pixel.
inline constexpr int glyph_steps = 4;

struct GlyphKey {
    uint32_t index = 0;
    int size = 0;
    int shift = 0;
};

struct PlacedGlyph {
    int size = 0;        ///< Not the one asked for, if the atlas is crowded or the glyph outgrows a page.
    GlyphBitmap bitmap;  ///< Without coverage if there is nothing to draw.
    PageSpot spot = {};  ///< The corner of its border.
    const PlacedGlyph* older = nullptr;
};

struct GlyphAtlas {
    Arena arena;
    uint64_t edition = 0;
    int frames = 0;  ///< Begun since it started anew, up to 2.
    int page_budget = 0;
    Shelves shelves = {};
    IdTable<PlacedGlyph> by_key = {};
    const PlacedGlyph* newest = nullptr;
};

/// Call it between frames. It starts anew once glyphs have piled up, as they do when a size is animated.
void refresh_glyph_atlas(GlyphAtlas& atlas);

const PlacedGlyph& place_glyph(GlyphAtlas& atlas, Typeface& typeface, GlyphKey key);

}  // namespace rondo
