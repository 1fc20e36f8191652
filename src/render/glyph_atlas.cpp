#include "render/glyph_atlas.h"

namespace rondo {

// A frame cannot take back glyphs that it has drawn. So the last pages are kept for one small size, at
// which the whole font fits them: a frame that wants too much gets soft text, but never loses any.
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

static uint64_t pack(GlyphKey key) { return uint64_t{key.index} << 32 | (key.size * glyph_steps + key.shift); }

const PlacedGlyph& place_glyph(GlyphAtlas& atlas, GlyphKey key) {
    if (const PlacedGlyph* known = find(atlas.by_key, pack(key))) return *known;
    if (is_crowded(atlas)) {
        key = {key.index, crowded_size, 0};
        if (const PlacedGlyph* known = find(atlas.by_key, pack(key))) return *known;
    }

    constexpr float step = 1.0f / glyph_steps;
    PlacedGlyph placed = {.size = key.size,
                          .bitmap = rasterize_glyph(key.index, key.size * step, key.shift * step, atlas.arena),
                          .older = atlas.newest};
    const int width = placed.bitmap.width + 2 * glyph_border;
    const int height = placed.bitmap.height + 2 * glyph_border;
    if (placed.bitmap.coverage && !find_spot(atlas.shelves, glyph_pages, width, height, placed.spot))
        placed.bitmap = {};
    atlas.newest = &insert(atlas.by_key, atlas.arena, pack(key), placed);
    return *atlas.newest;
}

}  // namespace rondo
