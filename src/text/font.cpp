#include "text/font.h"

#include <ft2build.h>
#include <rondo/scalar.h>
#include <string.h>
#include FT_FREETYPE_H
#include FT_ADVANCES_H
#include FT_MODULE_H
#include FT_OUTLINE_H

#include "base/bytes.h"
#include "base/utf8.h"
#include "text/freetype_memory.h"

namespace rondo {

extern const Bytes built_in_font_file;

namespace {

constexpr int spaces_in_a_tab = 4;

/// Above this size in pixels a blurred edge is too thin to notice, and true outlines look better.
constexpr float largest_hinted_size = 48;

struct CachedGlyph {
    uint32_t character = 0;
    Glyph glyph;
};

struct Font {
    FT_Face face = nullptr;
    CachedGlyph recent[512];  ///< Each character has one place here.
};

Font font;

FT_Face face() {
    if (font.face) return font.face;
    FT_Library library = nullptr;
    const Bytes file = built_in_font_file;
    if (FT_New_Library(freetype_memory(), &library) == 0) {
        FT_Add_Default_Modules(library);
        FT_New_Memory_Face(library, file.data, static_cast<FT_Long>(file.size), 0, &font.face);
    }
    if (!font.face) panic("FreeType cannot read the built-in font; build Rondo again with an intact copy of Inter");
    return font.face;
}

float to_ems(long font_units) { return static_cast<float>(font_units) / face()->units_per_EM; }

/// FreeType counts pixels in 64ths.
FT_Pos to_64ths(float pixels) { return static_cast<FT_Pos>(round_nearest(pixels * 64)); }

Glyph look_up_glyph(uint32_t character) {
    if (character == '\t') return {.advance = spaces_in_a_tab * look_up_glyph(' ').advance, .is_blank = true};
    if (character < ' ' || character == 0x7f) return {.is_blank = true};
    const uint32_t index = FT_Get_Char_Index(face(), character);
    FT_Fixed advance = 0;
    FT_Get_Advance(face(), index, FT_LOAD_NO_SCALE, &advance);
    return {.index = index, .advance = to_ems(advance), .is_blank = character == ' '};
}

}  // namespace

FontMetrics font_metrics() { return {.ascent = to_ems(face()->ascender), .line_height = to_ems(face()->height)}; }

Glyph next_glyph(const char*& text) {
    const uint32_t character = *text & 0x80 ? next_character(text) : *text++;
    CachedGlyph& cached = font.recent[character % (sizeof font.recent / sizeof *font.recent)];
    if (cached.character != character) cached = {character, look_up_glyph(character)};
    return cached.glyph;
}

float measure_line(const char*& text) {
    float width = 0;
    while (!is_line_end(*text)) width += next_glyph(text).advance;
    return width;
}

int count_lines(const char* text) {
    int count = 1;
    for (; *text; ++text) count += *text == '\n';
    return count;
}

GlyphBitmap rasterize_glyph(uint32_t index, float size, float shift, Arena& arena) {
    // Light hinting moves points only up and down, so the unhinted advances still fit.
    const int hinting =
        size <= largest_hinted_size ? FT_LOAD_TARGET_LIGHT | FT_LOAD_FORCE_AUTOHINT : FT_LOAD_NO_HINTING;
    if (FT_Set_Char_Size(face(), 0, to_64ths(size), 0, 0) != 0) return {};
    if (FT_Load_Glyph(face(), index, hinting | FT_LOAD_NO_BITMAP) != 0) return {};
    FT_GlyphSlot slot = face()->glyph;
    FT_Outline_Translate(&slot->outline, to_64ths(shift), 0);
    if (FT_Render_Glyph(slot, FT_RENDER_MODE_NORMAL) != 0 || !slot->bitmap.buffer) return {};

    const int width = static_cast<int>(slot->bitmap.width);
    const int height = static_cast<int>(slot->bitmap.rows);
    uint8_t* coverage = push_uninitialized(arena, static_cast<size_t>(width) * height, 1);
    for (int y = 0; y < height; ++y) memcpy(coverage + y * width, slot->bitmap.buffer + y * slot->bitmap.pitch, width);
    return {slot->bitmap_left, slot->bitmap_top, width, height, coverage};
}

}  // namespace rondo
