// Where each glyph of a text goes. Lengths are in ems, unhinted, with Y down, and the same bits everywhere.
#pragma once

#include "text/font.h"

namespace rondo {

struct LaidGlyph {
    Vec2 pen = {};  ///< From the left end of its line's baseline.
    uint16_t index = 0;
    uint16_t font = 0;  ///< In the chain.
};

/// The room of one grapheme. Those of a ligature share its width evenly.
struct TextCell {
    int offset = 0;
    /// From the left end of its line. In text that runs to the left, the edge before it is the greater.
    float before = 0;
    float after = 0;
};

struct TextLine {
    int start = 0;  ///< In bytes. The end is before a line break, and after the spaces at which the line wraps.
    int end = 0;
    int first_glyph = 0;
    int glyph_count = 0;
    int first_cell = 0;
    int cell_count = 0;
    float width = 0;
    bool is_right_to_left = false;  ///< Its paragraph is.
    bool is_wrapped = false;        ///< Its paragraph goes on in the next line.
};

/// The costly part of a layout, which neither size, anchor nor spacing changes.
struct ShapedText {
    Span<const TextLine> lines;    ///< At least one.
    Span<const LaidGlyph> glyphs;  ///< Each line's from left to right, without the spaces.
    Span<const TextCell> cells;    ///< In the order of the text.
    float width = 0;               ///< Of the widest line.
    bool has_joins = false;        ///< It has a script whose letters touch, such as Arabic or Devanagari.
};

struct TextLayout : ShapedText {
    FontChain fonts;
    uint64_t hash = 0;  ///< Of all that the `ShapedText` depends on.
    Vec2 box = {};
    float line_step = 0;
    float flush[2] = {};  ///< The share of a line's slack that is on its left, by whether it runs from right to left.
};

/// `size` replaces the text's own, and is above 0. The result lasts until the next call.
TextLayout lay_out_text(const TextDesc& desc, float size);

/// From the top left of the box.
inline Vec2 line_corner(const TextLayout& layout, int index) {
    const TextLine& line = layout.lines[index];
    return {(layout.box.x - line.width) * layout.flush[line.is_right_to_left], layout.line_step * index};
}

inline Span<const LaidGlyph> glyphs_of(const ShapedText& text, const TextLine& line) {
    return {text.glyphs.items + line.first_glyph, line.glyph_count};
}

inline Span<const TextCell> cells_of(const ShapedText& text, const TextLine& line) {
    return {text.cells.items + line.first_cell, line.cell_count};
}

/// The point of a box that an anchor names, as a share of its size from the top left.
constexpr Vec2 anchor_share(Anchor anchor) {
    const int row = static_cast<int>(anchor) / 3;
    return {static_cast<int>(anchor) % 3 / 2.0f, row / 2.0f};
}

}  // namespace rondo
