#include "text/glyph_bitmap.h"

#include <ft2build.h>
#include <string.h>
#include FT_FREETYPE_H
#include FT_OUTLINE_H

namespace rondo {
namespace {

/// Above this size in pixels a blurred edge is too thin to notice, and true outlines look better.
constexpr float largest_hinted_size = 48;

/// FreeType counts pixels in 64ths.
FT_Pos to_64ths(float pixels) { return static_cast<FT_Pos>(round_nearest(pixels * 64)); }

GlyphBitmap copy_bitmap(FT_GlyphSlot slot, SubpixelOrder order, Arena& arena) {
    const int channels = order == SubpixelOrder::None ? 1 : 3;
    const int row_size = static_cast<int>(slot->bitmap.width);
    const int height = static_cast<int>(slot->bitmap.rows);
    uint8_t* coverage = push_uninitialized(arena, static_cast<size_t>(row_size) * height, 1);
    for (int y = 0; y < height; ++y) {
        memcpy(coverage + y * row_size, slot->bitmap.buffer + y * slot->bitmap.pitch, row_size);
    }
    for (int i = 0; order == SubpixelOrder::Bgr && i < row_size * height; i += 3) {
        const uint8_t leftmost = coverage[i];
        coverage[i] = coverage[i + 2];
        coverage[i + 2] = leftmost;
    }
    return {slot->bitmap_left, slot->bitmap_top, row_size / channels, height, coverage, channels};
}

/// Stamps a disc on each pixel of the edge, smaller by what that pixel lacks of being covered. Stroking the
/// curves instead would leave holes where contours overlap, or where a counter is narrower than the stroke.
GlyphBitmap grow_bitmap(FT_GlyphSlot slot, float radius, Arena& arena) {
    const int width = static_cast<int>(slot->bitmap.width);
    const int height = static_cast<int>(slot->bitmap.rows);
    const auto at = [&](int x, int y) -> int {
        return x >= 0 && x < width && y >= 0 && y < height ? slot->bitmap.buffer[y * slot->bitmap.pitch + x] : 0;
    };
    const int margin = static_cast<int>(round_up(radius));
    const int side = 2 * margin + 1;
    GlyphBitmap grown = {slot->bitmap_left - margin, slot->bitmap_top + margin, width + 2 * margin,
                         height + 2 * margin};
    auto* coverage = static_cast<uint8_t*>(push_bytes(arena, byte_size(grown), 1));
    grown.coverage = coverage;

    const size_t mark = arena.used;
    const Span<int> disc = push_array<int>(arena, side * side);
    for (int i = 0; i < disc.count; ++i) {
        const int row = i / side;
        const Vec2 offset = {static_cast<float>(i % side - margin), static_cast<float>(row - margin)};
        disc[i] = static_cast<int>(255 * (radius - length(offset)));
    }
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            const int own = at(x, y);
            if (own == 0) continue;
            if (min(min(at(x - 1, y), at(x + 1, y)), min(at(x, y - 1), at(x, y + 1))) == 255) {
                coverage[(y + margin) * grown.width + x + margin] = 255;
                continue;
            }
            for (int row = 0; row < side; ++row) {
                uint8_t* to = coverage + (y + row) * grown.width + x;
                const int* from = disc.items + row * side;
                for (int i = 0; i < side; ++i) to[i] = static_cast<uint8_t>(clamp(from[i] + own, int{to[i]}, 255));
            }
        }
    }
    resize_arena(arena, mark);
    return grown;
}

}  // namespace

GlyphBitmap rasterize_glyph(const Typeface& typeface, const GlyphDesc& desc, Arena& arena) {
    // Light hinting moves points only up and down, so the unhinted advances still fit.
    const int hinting =
        desc.size <= largest_hinted_size ? FT_LOAD_TARGET_LIGHT | FT_LOAD_FORCE_AUTOHINT : FT_LOAD_NO_HINTING;
    if (FT_Set_Char_Size(typeface.outlines, 0, to_64ths(desc.size), 0, 0) != 0) return {};
    if (FT_Load_Glyph(typeface.outlines, desc.index, hinting | FT_LOAD_NO_BITMAP) != 0) return {};
    FT_GlyphSlot slot = typeface.outlines->glyph;
    if (slot->outline.n_points == 0) return {};
    FT_Outline_Translate(&slot->outline, to_64ths(desc.shift), 0);

    // Loading has already worked out the bitmap's size, to within the pixels that the shift and the colours may add.
    const int side = static_cast<int>(max(slot->bitmap.width + 3, slot->bitmap.rows) + 2 * round_up(desc.outline));
    if (side > desc.longest_side) return {.width = side, .height = side};
    const bool is_grey = desc.order == SubpixelOrder::None || desc.outline > 0;
    if (FT_Render_Glyph(slot, is_grey ? FT_RENDER_MODE_NORMAL : FT_RENDER_MODE_LCD) != 0) return {};
    if (!slot->bitmap.buffer) return {};
    return desc.outline > 0 ? grow_bitmap(slot, desc.outline, arena) : copy_bitmap(slot, desc.order, arena);
}

}  // namespace rondo
