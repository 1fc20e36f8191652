#include "render/glyph_atlas.h"

namespace rondo {

// A frame cannot take back glyphs that it has drawn. So the last pages are kept for one small size, at
// which thousands of glyphs fit them: a frame that wants too much gets soft text rather than gaps.
static constexpr int crowded_pages = glyph_pages.count - 4;
static constexpr int crowded_glyphs = 50'000;
static constexpr int crowded_size = 32 * glyph_steps;

static bool is_crowded(const GlyphAtlas& atlas) {
    return atlas.shelves.pages_used > crowded_pages || atlas.by_key.count > crowded_glyphs;
}

void refresh_glyph_atlas(GlyphAtlas& atlas) {
    // The first frame shows what one frame needs. With room for more than that, still text stays.
    if (atlas.frames == 1) atlas.page_budget = 2 * atlas.shelves.pages_used + 2;
    if (atlas.edition == 0 || is_crowded(atlas) || atlas.shelves.pages_used > atlas.page_budget) {
        resize_arena(atlas.arena, 0);
        atlas = {.arena = atlas.arena, .edition = next_atlas_edition()};
    }
    atlas.frames = min(atlas.frames + 1, 2);
}

// A font has at most 65,535 glyphs, and sizes stay far below 4,096 pixels.
static uint64_t pack(const Typeface& typeface, GlyphKey key) {
    return uint64_t{typeface_number(typeface)} << 32 | key.index << 16 | (key.size * glyph_steps + key.shift);
}

/// A glyph that is too large for a page, such as a long flourish, is made smaller and later stretched.
static PlacedGlyph rasterize_to_fit(Typeface& typeface, GlyphKey key, Arena& arena) {
    constexpr float step = 1.0f / glyph_steps;
    constexpr int longest_side = glyph_pages.side - 8 * Shelves::height_step;
    for (;; key = {key.index, key.size / 2, 0}) {
        const GlyphBitmap bitmap =
            rasterize_glyph(typeface, key.index, key.size * step, key.shift * step, arena, longest_side);
        if (bitmap.coverage || bitmap.width == 0 || key.size == 1) return {key.size, bitmap};
    }
}

const PlacedGlyph& place_glyph(GlyphAtlas& atlas, Typeface& typeface, GlyphKey key) {
    if (const PlacedGlyph* known = find(atlas.by_key, pack(typeface, key))) return *known;
    if (is_crowded(atlas)) {
        key = {key.index, crowded_size, 0};
        if (const PlacedGlyph* known = find(atlas.by_key, pack(typeface, key))) return *known;
    }

    const size_t used = atlas.arena.used;
    PlacedGlyph placed = rasterize_to_fit(typeface, key, atlas.arena);
    const int width = placed.bitmap.width + 2 * glyph_border;
    const int height = placed.bitmap.height + 2 * glyph_border;
    if (!placed.bitmap.coverage || !find_spot(atlas.shelves, glyph_pages, width, height, placed.spot)) {
        placed.bitmap = {};
        resize_arena(atlas.arena, used);
    }
    placed.older = atlas.newest;
    atlas.newest = &insert(atlas.by_key, atlas.arena, pack(typeface, key), placed);
    return *atlas.newest;
}

}  // namespace rondo
