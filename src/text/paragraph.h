// A paragraph's characters, with what Unicode and the fonts say of each.
#pragma once

#include "text/font.h"

struct _SBParagraph;  // NOLINT(bugprone-reserved-identifier): SheenBidi's name.

namespace rondo {

struct ShapingDesc {
    const char* text = "";
    const FontChain& fonts;
    float wrap_width = 0;  ///< In ems; 0 never wraps.
    bool is_justified = false;
    TextDirection direction = TextDirection::Automatic;
    const char* language = nullptr;
    bool has_ligatures = true;
};

inline constexpr uint32_t soft_hyphen = 0xad;

/// Unicode's default ignorables, which HarfBuzz hides: joiners, marks of direction, variation selectors and tags.
constexpr bool is_invisible(uint32_t code) {
    const auto is_in = [&](uint32_t first, uint32_t last) { return code >= first && code <= last; };
    if (code < 0x17b4) return code == soft_hyphen || code == 0x34f || code == 0x61c;
    return is_in(0x17b4, 0x17b5) || is_in(0x180b, 0x180e) || is_in(0x200b, 0x200f) || is_in(0x202a, 0x202e) ||
           is_in(0x2060, 0x206f) || is_in(0xfe00, 0xfe0f) || code == 0xfeff || is_in(0xe0000, 0xe0fff);
}

struct Character {
    int offset = 0;       ///< In the whole text.
    uint32_t script = 0;  ///< Its tag. Spaces and punctuation take that of their surroundings.
    uint16_t font = 0;    ///< In the chain.
    bool starts_grapheme = true;
    bool is_tab = false;  ///< Its code is a space's.

    // From the line that it was last shaped in. A grapheme's first character stands for all of it.
    bool is_right_to_left = false;
    float left = 0;
    float width = 0;
};

struct Paragraph {
    const ShapingDesc& desc;
    Span<uint32_t> codes = {};
    Span<Character> characters = {};       ///< One more than the codes, whose offset is the paragraph's end.
    const _SBParagraph* levels = nullptr;  ///< Null if it all runs from left to right.
    bool is_right_to_left = false;
    bool has_joins = false;
    int next_offset = -1;  ///< Of the paragraph after it, if there is one.
};

/// Reads from `offset` to the next line break.
Paragraph open_paragraph(Scratch& scratch, const ShapingDesc& desc, int offset);
void close_paragraph(Paragraph& paragraph);

/// Gives each character the first font that has its whole grapheme. Failing that, it is the first that has the
/// character, or the built-in one, which then draws its mark.
void choose_fonts(const FontChain& fonts, Span<const uint32_t> codes, Character* characters);

}  // namespace rondo
