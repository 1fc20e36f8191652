#include "text/boundaries.h"

#include <graphemebreak.h>
#include <hb.h>
#include <rondo/scalar.h>
#include <rondo/scratch.h>
#include <string.h>
#include <wordbreak.h>

#include "base/utf8.h"

namespace rondo {
namespace {

enum class Unit { Grapheme, Word };

/// The line that has one byte, with its `\n`, cut into pieces. No rule of Unicode looks past a line break.
struct Pieces {
    Span<int> edges;       ///< From the line's start to its end.
    Span<bool> are_words;  ///< Whether the piece after each edge has a letter or a digit.
};

bool is_letter_or_digit(uint32_t code) {
    const hb_unicode_general_category_t category = hb_unicode_general_category(hb_unicode_funcs_get_default(), code);
    return (category >= HB_UNICODE_GENERAL_CATEGORY_LOWERCASE_LETTER &&
            category <= HB_UNICODE_GENERAL_CATEGORY_UPPERCASE_LETTER) ||
           (category >= HB_UNICODE_GENERAL_CATEGORY_DECIMAL_NUMBER &&
            category <= HB_UNICODE_GENERAL_CATEGORY_OTHER_NUMBER);
}

Pieces cut_line(Scratch& scratch, const char* text, int offset, Unit unit) {
    int start = offset;
    while (start > 0 && text[start - 1] != '\n') --start;
    int end = offset + static_cast<int>(strcspn(text + offset, "\n"));
    if (text[end]) ++end;

    // libunibreak's own decoder trusts its input, so it would disagree with drawing about invalid bytes.
    const Span<uint32_t> codes = push_array<uint32_t>(scratch, end - start);
    const Span<int> ends = push_array<int>(scratch, end - start);
    int count = 0;
    for (const char* at = text + start; at < text + end; ++count) {
        codes[count] = next_character(at);
        ends[count] = static_cast<int>(at - text);
    }
    static_assert(WORDBREAK_BREAK == GRAPHEMEBREAK_BREAK);
    const Span<char> after = push_array<char>(scratch, count);
    (unit == Unit::Word ? set_wordbreaks_utf32 : set_graphemebreaks_utf32)(codes.items, count, nullptr, after.items);

    Pieces pieces = {push_array<int>(scratch, count + 1), push_array<bool>(scratch, count + 1)};
    int piece = 0;
    pieces.edges[0] = start;
    for (int i = 0; i < count; ++i) {
        if (unit == Unit::Word && is_letter_or_digit(codes[i])) pieces.are_words[piece] = true;
        if (after[i] == WORDBREAK_BREAK || i + 1 == count) pieces.edges[++piece] = ends[i];
    }
    pieces.edges.count = piece + 1;
    return pieces;
}

int within(const char* text, int offset) { return static_cast<int>(strnlen(text, max(offset, 0))); }

int step_forward(const char* text, int offset, Unit unit) {
    for (offset = within(text, offset); text[offset];) {
        Scratch scratch;
        const Pieces pieces = cut_line(scratch, text, offset, unit);
        for (int i = 1; i < pieces.edges.count; ++i) {
            if (pieces.edges[i] > offset && (unit == Unit::Grapheme || pieces.are_words[i - 1])) return pieces.edges[i];
        }
        offset = pieces.edges[pieces.edges.count - 1];
    }
    return offset;
}

int step_back(const char* text, int offset, Unit unit) {
    for (offset = within(text, offset); offset > 0;) {
        Scratch scratch;
        const Pieces pieces = cut_line(scratch, text, offset - 1, unit);
        for (int i = pieces.edges.count - 2; i >= 0; --i) {
            if (pieces.edges[i] < offset && (unit == Unit::Grapheme || pieces.are_words[i])) return pieces.edges[i];
        }
        offset = pieces.edges[0];
    }
    return 0;
}

}  // namespace

int next_grapheme(const char* text, int offset) { return step_forward(text, offset, Unit::Grapheme); }
int previous_grapheme(const char* text, int offset) { return step_back(text, offset, Unit::Grapheme); }
int next_word(const char* text, int offset) { return step_forward(text, offset, Unit::Word); }
int previous_word(const char* text, int offset) { return step_back(text, offset, Unit::Word); }

}  // namespace rondo
