// The built-in font, for the main thread. Lengths are in ems and unhinted, so they hold at every size.
#pragma once

#include "base/arena.h"

namespace rondo {

struct FontMetrics {
    float ascent = 0;  ///< From the top of a line to its baseline.
    float line_height = 0;
};

FontMetrics font_metrics();

struct Glyph {
    uint32_t index = 0;  ///< In the font; 0 is the mark for a character that it lacks.
    float advance = 0;
    bool is_blank = false;
};

/// Returns the glyph for the UTF-8 at `text`, which must not be at its ending zero, and steps past it.
Glyph next_glyph(const char*& text);

constexpr bool is_line_end(char character) { return character == '\n' || character == '\0'; }

/// The width of the line at `text`, which it leaves at the end of that line.
float measure_line(const char*& text);

int count_lines(const char* text);

struct GlyphBitmap {
    int left = 0;  ///< From the pen to the bitmap's top left corner, with Y up.
    int top = 0;
    int width = 0;
    int height = 0;
    const uint8_t* coverage = nullptr;  ///< In rows from the top.
};

/// `size` is the em in pixels. `shift` moves the glyph right by a fraction of a pixel.
GlyphBitmap rasterize_glyph(uint32_t index, float size, float shift, Arena& arena);

}  // namespace rondo
