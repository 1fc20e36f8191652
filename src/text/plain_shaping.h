// A short cut past HarfBuzz for the labels that change in every frame: scores, timers, counts. It gives what
// HarfBuzz would, several times sooner, as it knows for each glyph the few rules that can start there. It only
// swaps one glyph for another and kerns pairs, and gives up on a text for which the font would do more.
#pragma once

#include "text/font.h"

namespace rondo {

struct PlainRun {
    static constexpr int capacity = 128;

    uint16_t glyphs[capacity];  ///< One for each character.
    int advances[capacity];     ///< In the font's units.
};

/// For text that runs from left to right, in no particular language. Returns false if it gives up.
bool shape_plainly(const Typeface& typeface, uint32_t script, Span<const uint32_t> codes, PlainRun& run);

/// Call it when the typefaces are closed.
void forget_plain_shapers();

}  // namespace rondo
