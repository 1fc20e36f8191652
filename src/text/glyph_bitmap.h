// Glyphs as pixels.
#pragma once

#include "base/arena.h"
#include "text/font.h"

namespace rondo {

struct GlyphBitmap {
    int left = 0;  ///< From the pen to the bitmap's top left corner, with Y up.
    int top = 0;
    int width = 0;
    int height = 0;
    const uint8_t* coverage = nullptr;  ///< In rows from the top.
    int channels = 1;                   ///< Bytes for each pixel: one, or red, green and blue.
};

constexpr size_t byte_size(const GlyphBitmap& bitmap) {
    return static_cast<size_t>(bitmap.width) * bitmap.height * bitmap.channels;
}

/// Lengths are in pixels.
struct GlyphDesc {
    uint32_t index = 0;  ///< In the font; 0 is its mark for a character that it lacks.
    float size = 0;
    float shift = 0;    ///< Moves the glyph right by a fraction of a pixel.
    float outline = 0;  ///< Grows it by this much all round. Then it is grey.
    SubpixelOrder order = SubpixelOrder::None;
    int longest_side = 4096;  ///< A larger bitmap is only measured.
};

GlyphBitmap rasterize_glyph(const Typeface& typeface, const GlyphDesc& desc, Arena& arena);

}  // namespace rondo
