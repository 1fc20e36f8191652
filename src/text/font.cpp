#include "text/font.h"

#include <ft2build.h>
#include <rondo/log.h>
#include <rondo/scalar.h>
#include <string.h>
#include FT_FREETYPE_H
#include FT_ADVANCES_H
#include FT_MODULE_H
#include FT_OUTLINE_H

#include "assets/assets.h"
#include "base/utf8.h"
#include "text/freetype_memory.h"

namespace rondo {

extern const Bytes built_in_font_file;

struct CachedGlyph {
    uint32_t character = 0;
    Glyph glyph;
};

struct Typeface {
    Font font = {};
    FT_Face face = nullptr;  ///< Null if FreeType cannot read the font.
    uint32_t number = 0;
    TypefaceMetrics metrics = {};
    Typeface* older = nullptr;
    CachedGlyph recent[512] = {};  ///< Each character has one place here.
};

namespace {

constexpr int spaces_in_a_tab = 4;

/// Above this size in pixels a blurred edge is too thin to notice, and true outlines look better.
constexpr float largest_hinted_size = 48;

/// Fonts of symbols have no Unicode table, and keep their characters from here on.
constexpr uint32_t first_symbol = 0xf000;

/// All of it is in FreeType's memory.
struct OpenFonts {
    uint32_t assets_version = 0;
    FT_Library library = nullptr;
    Typeface* built_in = nullptr;
    Typeface* newest = nullptr;
};

constinit OpenFonts fonts;
constinit uint32_t latest_number = 0;

float to_ems(FT_Face face, long font_units) { return static_cast<float>(font_units) / face->units_per_EM; }

/// FreeType counts pixels in 64ths.
FT_Pos to_64ths(float pixels) { return static_cast<FT_Pos>(round_nearest(pixels * 64)); }

/// Null if there is no memory left.
Typeface* open_typeface(Bytes file, int index) {
    void* memory = freetype_memory()->alloc(freetype_memory(), sizeof(Typeface));
    if (!memory) return nullptr;
    Typeface* typeface = new (detail::Place{memory}) Typeface;
    FT_Face face = nullptr;
    if (FT_New_Memory_Face(fonts.library, file.data, static_cast<FT_Long>(file.size), index, &face) != 0 ||
        !FT_IS_SCALABLE(face)) {
        return typeface;
    }
    if (!face->charmap && face->num_charmaps > 0) FT_Set_Charmap(face, face->charmaps[0]);
    const FT_Pos reach = max(max(-face->bbox.xMin, face->bbox.xMax), max(-face->bbox.yMin, face->bbox.yMax));
    typeface->face = face;
    typeface->metrics = {to_ems(face, face->ascender), to_ems(face, face->height), to_ems(face, reach)};
    return typeface;
}

// The bytes of the open fonts may be gone, so FreeType is not asked to close them.
void start_anew() {
    reset_freetype_memory();
    fonts = {assets_version()};
    if (FT_New_Library(freetype_memory(), &fonts.library) == 0) {
        FT_Add_Default_Modules(fonts.library);
        fonts.built_in = open_typeface(built_in_font_file, 0);
    }
    if (!fonts.built_in || !fonts.built_in->face) {
        panic("FreeType cannot read the built-in font; build Rondo again with an intact copy of Inter");
    }
}

Typeface* open_cooked_typeface(Font font, const FontData& data) {
    Typeface* typeface = open_typeface(data.file, data.face);
    if (!typeface) return nullptr;
    if (!typeface->face) log_warning("FreeType cannot open a font, so the built-in one is used; unload other fonts");
    const auto em = static_cast<float>(data.units_per_em);
    typeface->font = font;
    typeface->number = ++latest_number;
    typeface->metrics.ascent = static_cast<float>(data.ascent) / em;
    typeface->metrics.line_height = static_cast<float>(data.ascent + data.descent + data.line_gap) / em;
    typeface->older = fonts.newest;
    return fonts.newest = typeface;
}

Glyph look_up_glyph(FT_Face face, uint32_t character) {
    if (character == '\t') return {.advance = spaces_in_a_tab * look_up_glyph(face, ' ').advance, .is_blank = true};
    if (character < ' ' || character == 0x7f) return {.is_blank = true};
    uint32_t index = FT_Get_Char_Index(face, character);
    if (index == 0 && face->charmap && face->charmap->encoding == FT_ENCODING_MS_SYMBOL) {
        index = FT_Get_Char_Index(face, first_symbol + character);
    }
    FT_Fixed advance = 0;
    FT_Get_Advance(face, index, FT_LOAD_NO_SCALE, &advance);
    return {.index = index, .advance = to_ems(face, advance), .is_blank = character == ' '};
}

}  // namespace

Typeface& find_typeface(Font font) {
    if (!fonts.built_in || fonts.assets_version != assets_version()) start_anew();
    const FontData* data = font ? font_data(font) : nullptr;
    if (!data) return *fonts.built_in;
    Typeface* typeface = fonts.newest;
    while (typeface && typeface->font != font) typeface = typeface->older;
    if (!typeface) typeface = open_cooked_typeface(font, *data);
    return typeface && typeface->face ? *typeface : *fonts.built_in;
}

uint32_t typeface_number(const Typeface& typeface) { return typeface.number; }

TypefaceMetrics typeface_metrics(const Typeface& typeface) { return typeface.metrics; }

Glyph next_glyph(Typeface& typeface, const char*& text) {
    const uint32_t character = *text & 0x80 ? next_character(text) : *text++;
    CachedGlyph& cached = typeface.recent[character % (sizeof typeface.recent / sizeof *typeface.recent)];
    if (cached.character != character) cached = {character, look_up_glyph(typeface.face, character)};
    return cached.glyph;
}

float measure_line(Typeface& typeface, const char*& text) {
    float width = 0;
    while (!is_line_end(*text)) width += next_glyph(typeface, text).advance;
    return width;
}

int count_lines(const char* text) {
    int count = 1;
    for (; *text; ++text) count += *text == '\n';
    return count;
}

GlyphBitmap rasterize_glyph(Typeface& typeface, uint32_t index, float size, float shift, Arena& arena,
                            int longest_side) {
    // Light hinting moves points only up and down, so the unhinted advances still fit.
    const int hinting =
        size <= largest_hinted_size ? FT_LOAD_TARGET_LIGHT | FT_LOAD_FORCE_AUTOHINT : FT_LOAD_NO_HINTING;
    if (FT_Set_Char_Size(typeface.face, 0, to_64ths(size), 0, 0) != 0) return {};
    if (FT_Load_Glyph(typeface.face, index, hinting | FT_LOAD_NO_BITMAP) != 0) return {};
    FT_GlyphSlot slot = typeface.face->glyph;
    FT_Outline_Translate(&slot->outline, to_64ths(shift), 0);
    // Loading has already worked out the bitmap's size, to within the pixel that the shift may add.
    const auto side = static_cast<int>(max(slot->bitmap.width + 1, slot->bitmap.rows));
    if (side > longest_side) return {.width = side, .height = side};
    if (FT_Render_Glyph(slot, FT_RENDER_MODE_NORMAL) != 0 || !slot->bitmap.buffer) return {};

    const int width = static_cast<int>(slot->bitmap.width);
    const int height = static_cast<int>(slot->bitmap.rows);
    uint8_t* coverage = push_uninitialized(arena, static_cast<size_t>(width) * height, 1);
    for (int y = 0; y < height; ++y) memcpy(coverage + y * width, slot->bitmap.buffer + y * slot->bitmap.pitch, width);
    return {slot->bitmap_left, slot->bitmap_top, width, height, coverage};
}

}  // namespace rondo
