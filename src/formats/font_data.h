// A cooked font. docs/assets/fonts.md has the layout.
#pragma once

#include "base/bytes.h"
#include "base/error.h"

namespace rondo {

inline constexpr int max_font_faces = 65535;

/// The metrics are unhinted and in the font's own units.
struct FontData {
    Bytes file = {};  ///< The source as it was: TrueType, OpenType or a collection of them.
    int face = 0;     ///< Which font of a collection.
    int units_per_em = 0;
    int ascent = 0;    ///< From the baseline up to the top of a line.
    int descent = 0;   ///< From the baseline down to the bottom of a line.
    int line_gap = 0;  ///< Between one line's bottom and the next one's top. The three add up to more than 0.
};

Bytes write_font_file(Arena& arena, const FontData& font);

/// The font's bytes are kept in `arena`. An error gives the cause alone.
bool read_font_file(Bytes file, Arena& arena, FontData& font, Error& error);

}  // namespace rondo
