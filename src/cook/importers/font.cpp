#include "cook/importers/font.h"

#include <ft2build.h>
#include <rondo/defer.h>
#include FT_FREETYPE_H

#include <algorithm>

#include "formats/font_data.h"

namespace rondo {
namespace {

constexpr size_t max_font_size = 512 * megabyte;

bool is_collection(Bytes source) { return text_of(source).starts_with("ttcf"); }

[[noreturn]] void refuse_damaged(const char* cause) { refuse("it is %s; get a whole copy of the font", cause); }

/// A big-endian number of 32 bits.
uint32_t number_at(Bytes font, uint64_t offset) {
    ByteReader reader = {font};
    read_bytes(reader, offset);
    const uint32_t number = __builtin_bswap32(read_number<uint32_t>(reader));
    if (reader.failed) refuse_damaged("cut short");
    return number;
}

uint32_t checksum_of(Bytes table) {
    uint32_t sum = 0;
    for (size_t i = 0; i < table.size; ++i) sum += uint32_t{table.data[i]} << (24 - i % 4 * 8);
    return sum;
}

/// FreeType passes over a table that reaches beyond the file, so a font that is cut short would lose its
/// kerning or its glyphs without a word.
void check_tables(Import& import, Bytes font, uint64_t directory, bool is_chosen) {
    constexpr uint32_t most_tables = 255;
    const uint32_t count = number_at(font, directory + 4) >> 16;
    if (count > most_tables) refuse_damaged("damaged");
    for (uint64_t entry = directory + 12; entry < directory + 12 + 16 * count; entry += 16) {
        const uint64_t offset = number_at(font, entry + 8);
        const uint64_t size = number_at(font, entry + 12);
        if (offset + size > font.size) refuse_damaged("cut short");

        // The header's checksum covers the whole file's, and sloppy tools get the lesser tables' wrong.
        const std::string name(text_of({font.data + entry, 4}));
        const bool matters =
            name == "glyf" || name == "loca" || name == "CFF " || name == "CFF2" || name == "cmap" || name == "hmtx";
        if (is_chosen && matters && checksum_of({font.data + offset, size}) != number_at(font, entry + 4)) {
            warn(import, "its table '%s' has the wrong checksum, so it may be damaged", name.c_str());
        }
    }
}

void check_faces(Import& import, Bytes font) {
    const uint32_t count = is_collection(font) ? number_at(font, 8) : 1;
    if (count == 0 || count > max_font_faces) refuse_damaged("damaged");
    const int chosen = import.settings.face;
    if (chosen < 0 || chosen >= static_cast<int>(count)) {
        refuse("it has no face %d; set face in rondo.toml to a number below %u", chosen, count);
    }
    for (int face = 0; face < static_cast<int>(count); ++face) {
        check_tables(import, font, is_collection(font) ? number_at(font, 12 + 4 * face) : 0, face == chosen);
    }
}

void check_glyphs(FT_Face face) {
    if (!FT_IS_SCALABLE(face)) refuse("it holds bitmaps but no outlines; use a font with outlines");
    if (face->num_charmaps == 0) refuse_damaged("damaged: it does not say which glyph is which character");
    for (FT_Long glyph = 0; glyph < face->num_glyphs; ++glyph) {
        if (FT_Load_Glyph(face, static_cast<FT_UInt>(glyph), FT_LOAD_NO_SCALE) != 0) {
            refuse_damaged(("damaged: glyph " + std::to_string(glyph) + " cannot be read").c_str());
        }
    }
}

FontData measure(FT_Face face) {
    FontData font = {.units_per_em = face->units_per_EM,
                     .ascent = face->ascender,
                     // A few fonts give it the wrong sign.
                     .descent = std::min(std::abs(face->descender), INT16_MAX),
                     .line_gap = std::clamp(face->height - (face->ascender - face->descender), 0, INT16_MAX)};
    if (font.ascent + font.descent <= 0) {
        font.ascent = static_cast<int>(std::clamp<FT_Pos>(face->bbox.yMax, 1, INT16_MAX));
        font.descent = static_cast<int>(std::clamp<FT_Pos>(-face->bbox.yMin, 0, INT16_MAX));
    }
    return font;
}

}  // namespace

bool is_font(Bytes source) {
    using namespace std::string_view_literals;
    const std::string_view text = text_of(source);
    // The zero after each signature is the high byte of the count of tables. It sets a font apart from text.
    return text.starts_with("\0\1\0\0\0"sv) || text.starts_with("OTTO\0"sv) || text.starts_with("true\0"sv) ||
           text.starts_with("ttcf\0"sv);
}

Buffer cook_font(Import& import, Bytes source) {
    if (!is_font(source)) refuse("it is not a TrueType or OpenType font, or it is cut short; use a TTF or OTF file");
    if (source.size > max_font_size) refuse("it is over %zu MB; use a subset of it", max_font_size / megabyte);
    check_faces(import, source);

    FT_Library library = nullptr;
    if (FT_Init_FreeType(&library) != 0) refuse("FreeType did not start; there may be too little memory");
    RONDO_DEFER(FT_Done_FreeType(library));
    FT_Face face = nullptr;
    if (FT_New_Memory_Face(library, source.data, static_cast<FT_Long>(source.size), import.settings.face, &face) != 0) {
        refuse_damaged("damaged: a table that every font needs is missing or wrong");
    }
    check_glyphs(face);

    FontData font = measure(face);
    font.file = source;
    font.face = import.settings.face;
    import.facts.insert(import.facts.end(), {{"family", face->family_name ? face->family_name : ""},
                                             {"style", face->style_name ? face->style_name : ""},
                                             {"glyphs", face->num_glyphs},
                                             {"faces", face->num_faces},
                                             {"face", font.face},
                                             {"units_per_em", font.units_per_em},
                                             {"ascent", font.ascent},
                                             {"descent", font.descent},
                                             { "line_gap",
                                               font.line_gap }});
    WorkArena arena;
    return copy_of(write_font_file(arena, font));
}

}  // namespace rondo
