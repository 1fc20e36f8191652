// From the characters of one line to its glyphs, with HarfBuzz.
#pragma once

#include "base/list.h"
#include "text/layout.h"
#include "text/paragraph.h"

namespace rondo {

/// Adds the glyphs of the characters from `start` to before `end`, from left to right, and notes in each character
/// where it lies. Every space is wider by `stretch`. Returns the line's width.
float shape_line(Paragraph& paragraph, int start, int end, float stretch, List<LaidGlyph>& glyphs);

}  // namespace rondo
