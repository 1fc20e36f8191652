// Fonts, for the main thread. Lengths are in ems and unhinted, so they hold at every size.
#pragma once

#include <rondo/assets.h>

#include "base/arena.h"

namespace rondo {

struct TypefaceMetrics {
    float ascent = 0;  ///< From the top of a line to its baseline.
    float line_height = 0;
    float reach = 0;  ///< No glyph goes further from its pen.
};

/// A font, opened.
struct Typeface;

/// Waits for the font to load. Zero, or one that is missing or broken, gives the built-in font. The result
/// lasts until `assets_version` changes.
Typeface& find_typeface(Font font);

/// 0 for the built-in font. Any other has a new number each time it is opened, as its file may have changed.
uint32_t typeface_number(const Typeface& typeface);

TypefaceMetrics typeface_metrics(const Typeface& typeface);

struct Glyph {
    uint32_t index = 0;  ///< In the font; 0 is the mark for a character that it lacks.
    float advance = 0;
    bool is_blank = false;
};

/// Returns the glyph for the UTF-8 at `text`, which must not be at its ending zero, and steps past it.
Glyph next_glyph(Typeface& typeface, const char*& text);

constexpr bool is_line_end(char character) { return character == '\n' || character == '\0'; }

/// The width of the line at `text`, which it leaves at the end of that line.
float measure_line(Typeface& typeface, const char*& text);

int count_lines(const char* text);

struct GlyphBitmap {
    int left = 0;  ///< From the pen to the bitmap's top left corner, with Y up.
    int top = 0;
    int width = 0;
    int height = 0;
    const uint8_t* coverage = nullptr;  ///< In rows from the top.
};

/// `size` is the em in pixels. `shift` moves the glyph right by a fraction of a pixel. A bitmap with a side
/// over `longest_side` is only measured.
GlyphBitmap rasterize_glyph(Typeface& typeface, uint32_t index, float size, float shift, Arena& arena,
                            int longest_side = 4096);

}  // namespace rondo
