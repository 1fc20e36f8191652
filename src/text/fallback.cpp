// Which font draws which character.
#include <hb.h>

#include "text/paragraph.h"

namespace rondo {
namespace {

/// HarfBuzz makes an accented letter from its parts, and any space from the plain one.
bool can_draw(hb_font_t* font, uint32_t code) {
    hb_codepoint_t glyph = 0;
    if (hb_font_get_nominal_glyph(font, code, &glyph) || is_invisible(code)) return true;
    hb_unicode_funcs_t* unicode = hb_unicode_funcs_get_default();
    if (hb_unicode_general_category(unicode, code) == HB_UNICODE_GENERAL_CATEGORY_SPACE_SEPARATOR) {
        return hb_font_get_nominal_glyph(font, ' ', &glyph);
    }
    hb_codepoint_t base = 0;
    hb_codepoint_t mark = 0;
    return hb_unicode_decompose(unicode, code, &base, &mark) && can_draw(font, base) && (!mark || can_draw(font, mark));
}

/// It also makes one letter of a base and its accent.
bool can_draw_grapheme(hb_font_t* font, Span<const uint32_t> codes) {
    hb_codepoint_t base = codes[0];
    for (int i = 1; i < codes.count; ++i) {
        hb_codepoint_t composed = 0;
        if (hb_unicode_compose(hb_unicode_funcs_get_default(), base, codes[i], &composed)) {
            base = composed;
        } else if (!can_draw(font, codes[i])) {
            return false;
        }
    }
    return can_draw(font, base);
}

/// -1 if there is none.
int first_font_with(const FontChain& fonts, Span<const uint32_t> grapheme) {
    for (int i = 0; i < fonts.count; ++i) {
        if (can_draw_grapheme(fonts.typefaces[i]->shaper, grapheme)) return i;
    }
    return -1;
}

}  // namespace

void choose_fonts(const FontChain& fonts, Span<const uint32_t> codes, Character* characters) {
    for (int start = 0, end = 0; start < codes.count; start = end) {
        for (++end; end < codes.count && !characters[end].starts_grapheme;) ++end;
        const int for_all = first_font_with(fonts, {&codes[start], end - start});
        for (int i = start; i < end; ++i) {
            int font = for_all >= 0 ? for_all : first_font_with(fonts, {&codes[i], 1});
            // What is invisible must not cut a run in two.
            if (i > 0 && is_invisible(codes[i]) && (i > start || end == start + 1)) font = characters[i - 1].font;
            characters[i].font = static_cast<uint16_t>(font >= 0 ? font : fonts.built_in);
        }
    }
}

}  // namespace rondo
