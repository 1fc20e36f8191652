// Fonts, for the main thread. Lengths are in ems and unhinted, so they hold at every size.
#pragma once

#include <rondo/text.h>

struct FT_FaceRec_;
struct hb_font_t;

namespace rondo {

struct PlainShaper;

/// A font, opened. It lasts until `assets_version` changes.
struct Typeface {
    Font font = {};
    /// 0 for the built-in font. Any other has a new number each time it is opened, as its file may have changed.
    uint32_t number = 0;
    FontMetrics metrics = {};
    float reach = 0;  ///< No glyph goes further from its pen.
    float units_per_em = 0;
    FT_FaceRec_* outlines = nullptr;             ///< Null if FreeType cannot read the font.
    hb_font_t* shaper = nullptr;                 ///< It counts in the font's own units.
    mutable PlainShaper* plain_shapers[2] = {};  ///< For digits alone and for Latin, made when first needed.
    Typeface* older = nullptr;
};

constexpr float line_height(const FontMetrics& metrics) { return metrics.ascent + metrics.descent + metrics.line_gap; }

/// Waits for the font to load. Zero, or one that is missing or broken, gives the built-in font.
const Typeface& find_typeface(Font font);

/// The fonts of a text in the order in which they are tried. The built-in one is always among them.
struct FontChain {
    static constexpr int capacity = max_fallback_fonts + 2;

    const Typeface* typefaces[capacity] = {};
    int count = 0;
    int built_in = 0;  ///< Its index.
};

FontChain find_fonts(const TextDesc& desc);

}  // namespace rondo
