#include "render/glyph_atlas.h"

#include <rondo/defer.h>
#include <string.h>

#include "base/scratch.h"

namespace rondo {
namespace {

constexpr int crowded_pages = glyph_pages.count - 4;
constexpr size_t crowded_bytes = 32 * megabyte;
constexpr int first_page_budget = 2;

/// It halves as the last pages fill, too.
int crowded_size(const GlyphAtlas& atlas, int wanted) {
    const int spare_pages = glyph_pages.count - atlas.shelves.pages_used;
    int size = (spare_pages >= 2 ? 32 : spare_pages == 1 ? 16 : 8) * glyph_steps;
    while (size >= 2 * wanted && size > 8 * glyph_steps) size /= 2;
    return size;
}

GlyphKey at_size(const GlyphKey& key, int size) {
    return {key.index, size, 0, (key.outline * size + key.size - 1) / key.size};
}

GlyphBitmap copy_of(GlyphBitmap bitmap, Arena& arena) {
    if (!bitmap.coverage) return bitmap;
    uint8_t* coverage = push_uninitialized(arena, byte_size(bitmap), 1);
    memcpy(coverage, bitmap.coverage, byte_size(bitmap));
    bitmap.coverage = coverage;
    return bitmap;
}

/// What a crowded frame could not place is not worth keeping: the next one may have room for it.
bool is_live(const GlyphAtlas& atlas, const PlacedGlyph& placed) {
    return placed.last_frame == atlas.frame && (placed.bitmap.coverage || placed.bitmap.width == 0);
}

/// Whether a quarter of the room is taken by what the last frame did not draw.
bool is_worth_packing(const GlyphAtlas& atlas) {
    int64_t all = 0;
    int64_t stale = 0;
    for (const PlacedGlyph* placed = atlas.newest; placed; placed = placed->older) {
        const int area = (placed->bitmap.width + 2 * glyph_border) * (placed->bitmap.height + Shelves::height_step);
        all += area;
        if (placed->last_frame != atlas.frame) stale += area;
    }
    return 4 * stale >= all;
}

void evict_stale_glyphs(GlyphAtlas& atlas) {
    Arena aside = reserve_arena(atlas.arena.used + kilobyte, "glyph atlas");
    RONDO_DEFER(release_arena(aside));
    const PlacedGlyph* kept = nullptr;
    for (const PlacedGlyph* placed = atlas.newest; placed; placed = placed->older) {
        if (!is_live(atlas, *placed)) continue;
        const GlyphBitmap bitmap = copy_of(placed->bitmap, aside);
        kept = &(push<PlacedGlyph>(aside) = {.bitmap = bitmap, .size = placed->size, .id = placed->id, .older = kept});
    }
    resize_arena(atlas.arena, 0);
    atlas = {.arena = atlas.arena, .edition = next_atlas_edition(), .frame = atlas.frame};
    for (; kept; kept = kept->older) place_bitmap(atlas, kept->id, kept->bitmap, kept->size);
}

}  // namespace

bool is_crowded(const GlyphAtlas& atlas) {
    return atlas.shelves.pages_used > crowded_pages || atlas.arena.used > crowded_bytes;
}

void refresh_glyph_atlas(GlyphAtlas& atlas) {
    if (atlas.edition == 0) atlas.edition = next_atlas_edition();
    if (is_crowded(atlas) || atlas.shelves.pages_used > max(atlas.page_budget, first_page_budget)) {
        if (is_worth_packing(atlas)) evict_stale_glyphs(atlas);
        // What is there is in use. Room for as much again makes packing rare.
        atlas.page_budget = min(2 * atlas.shelves.pages_used, (atlas.shelves.pages_used + crowded_pages) / 2);
    }
    ++atlas.frame;
    atlas.order = SubpixelOrder::None;
}

const PlacedGlyph& place_bitmap(GlyphAtlas& atlas, uint64_t id, const GlyphBitmap& bitmap, int size) {
    PlacedGlyph placed = {.bitmap = bitmap, .size = size, .last_frame = atlas.frame, .id = id, .older = atlas.newest};
    const int width = bitmap.width + 2 * glyph_border;
    const int height = bitmap.height + 2 * glyph_border;
    placed.center = {bitmap.left + bitmap.width / 2.0f, bitmap.height / 2.0f - bitmap.top};
    placed.quad_size = {width - 2.0f, height - 2.0f};
    if (bitmap.coverage && find_spot(atlas.shelves, glyph_pages, width, height, placed.spot)) {
        placed.bitmap = copy_of(bitmap, atlas.arena);
        placed.source[0] = detail::pack_texel(placed.spot.x + 1, placed.spot.y + 1);
        placed.source[1] = detail::pack_texel(placed.spot.x + width - 1, placed.spot.y + height - 1);
    } else {
        placed.bitmap.coverage = nullptr;
    }
    atlas.newest = &insert(atlas.by_id, atlas.arena, id, placed);
    return *atlas.newest;
}

GlyphDesc describe_glyph(const GlyphKey& key) {
    constexpr float step = 1.0f / glyph_steps;
    constexpr int longest_side = glyph_pages.side - 8 * Shelves::height_step;
    return {key.index, key.size * step, key.shift * step, key.outline * step, key.order, longest_side};
}

const PlacedGlyph& search_for_glyph(GlyphAtlas& atlas, const Typeface& typeface, GlyphKey key) {
    if (PlacedGlyph* known = find_placed(atlas, glyph_id(typeface, key))) {
        return *(atlas.recent[recent_index(typeface, key)] = known);
    }
    if (is_crowded(atlas)) {
        // One that is there already, from when there was more room, is both sharper and free.
        const int wanted = crowded_size(atlas, key.size);
        for (int size = 32 * glyph_steps; size >= wanted; size /= 2) {
            if (const PlacedGlyph* known = find_placed(atlas, glyph_id(typeface, at_size(key, size)))) return *known;
        }
        key = at_size(key, wanted);
    }
    const uint64_t id = glyph_id(typeface, key);
    if (key.outline > widest_exact_outline) key = at_size(key, key.size * widest_exact_outline / key.outline);

    // A glyph that is too large for a page, such as a long flourish, is made smaller and later stretched.
    for (Scratch scratch;; key = at_size(key, key.size / 2)) {
        const GlyphBitmap bitmap = rasterize_glyph(typeface, describe_glyph(key), arena_of(scratch));
        if (bitmap.coverage || bitmap.width == 0) return place_bitmap(atlas, id, bitmap, key.size);
        if (key.size == 1) return place_bitmap(atlas, id, {}, key.size);
    }
}

}  // namespace rondo
