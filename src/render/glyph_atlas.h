// Glyphs, rasterised when they are first drawn at a size. The renderer uploads them later.
#pragma once

#include "render/id_table.h"
#include "render/pages.h"
#include "text/glyph_bitmap.h"

namespace rondo {

/// Clear texels around each glyph. Its quad takes in one of them, and filtering reaches the other.
inline constexpr int glyph_border = 2;

/// Sizes, shifts and outlines are counted in these parts of a pixel.
inline constexpr int glyph_steps = 4;

inline constexpr int largest_glyph_size = 512 * glyph_steps;

/// Growing a glyph costs the square of this. One with a wider outline is made smaller, and later stretched.
inline constexpr int widest_exact_outline = 48 * glyph_steps;

struct GlyphKey {
    uint32_t index = 0;
    int size = 0;
    int shift = 0;
    int outline = 0;  ///< No more than `size`.
    SubpixelOrder order = SubpixelOrder::None;
};

/// A glyph, or a tile of a text's mask.
struct PlacedGlyph {
    GlyphBitmap bitmap;  ///< Without coverage if there is nothing to draw, or, keeping its box, if the pages are full.
    PageSpot spot = {};  ///< The corner of its border.
    int size = 0;        ///< Not the one asked for, if the atlas is crowded or the glyph outgrows a page.
    uint32_t last_frame = 0;

    // Its quad, in texels from the pen with Y down.
    Vec2 center = {};
    Vec2 quad_size = {};
    uint32_t source[2] = {};

    uint64_t id = 0;
    const PlacedGlyph* older = nullptr;
};

struct GlyphAtlas {
    Arena arena;
    uint64_t edition = 0;
    uint32_t frame = 0;
    int page_budget = 0;
    SubpixelOrder order = SubpixelOrder::None;  ///< From `set_subpixel_text`.
    Shelves shelves = {};
    IdTable<PlacedGlyph> by_id = {};
    const PlacedGlyph* newest = nullptr;
    /// Each glyph has one place here, and neighbours in a font have their own. It spares drawing the search.
    PlacedGlyph* recent[4096] = {};
};

/// Call it between frames. Once glyphs have piled up, as they do when a size is animated, it evicts those that the
/// last frame did not draw, and packs the rest anew.
void refresh_glyph_atlas(GlyphAtlas& atlas);

/// A frame cannot take back glyphs that it has drawn. So the last pages are kept for small sizes, at which
/// thousands fit them: a frame that wants too much gets soft text rather than gaps.
bool is_crowded(const GlyphAtlas& atlas);

/// The ids of masks have this bit, and those of glyphs do not.
inline constexpr uint64_t mask_id_bit = uint64_t{1} << 63;

constexpr uint64_t glyph_id(const Typeface& typeface, const GlyphKey& key) {
    static_assert(largest_glyph_size < 1 << 12 && glyph_steps == 1 << 2);
    const uint32_t look = key.size << 16 | key.outline << 4 | key.shift << 2 | static_cast<int>(key.order);
    return (uint64_t{typeface.number} << 44 | uint64_t{look} << 16 | key.index) & ~mask_id_bit;
}

/// Null if it is not there. Otherwise it counts as drawn in this frame.
inline PlacedGlyph* find_placed(GlyphAtlas& atlas, uint64_t id) {
    PlacedGlyph* placed = find(atlas.by_id, id);
    if (placed) placed->last_frame = atlas.frame;
    return placed;
}

/// Keeps a copy of the bitmap, under an id that is not there yet.
const PlacedGlyph& place_bitmap(GlyphAtlas& atlas, uint64_t id, const GlyphBitmap& bitmap, int size);

GlyphDesc describe_glyph(const GlyphKey& key);

constexpr uint32_t recent_index(const Typeface& typeface, const GlyphKey& key) {
    const uint32_t look = (key.size + (key.outline << 12) + (typeface.number << 24)) * 0x9e3779b9 >> 20;
    return (look + key.index * glyph_steps + key.shift) % 4096;
}

const PlacedGlyph& search_for_glyph(GlyphAtlas& atlas, const Typeface& typeface, GlyphKey key);

inline const PlacedGlyph& place_glyph(GlyphAtlas& atlas, const Typeface& typeface, const GlyphKey& key) {
    PlacedGlyph* recent = atlas.recent[recent_index(typeface, key)];
    if (!recent || recent->id != glyph_id(typeface, key)) [[unlikely]] {
        return search_for_glyph(atlas, typeface, {key.index, key.size, key.shift, key.outline, key.order});
    }
    recent->last_frame = atlas.frame;
    return *recent;
}

}  // namespace rondo
