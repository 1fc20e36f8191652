#include "text/lines.h"

#include <linebreak.h>

#include "text/shaping.h"

namespace rondo {
namespace {

/// In ems. A text must not wrap at its own measured width, whatever rounding has done to that on the way.
constexpr float wrap_tolerance = 1.0f / 1024;

struct Output {
    List<TextLine> lines;
    List<LaidGlyph> glyphs;
    List<TextCell> cells;
};

/// The characters of a line. The spaces at which it wraps come after `shown_end`, and take no room.
struct LineRange {
    int start = 0;
    int shown_end = 0;
    int end = 0;
};

struct Wrapping {
    Paragraph& paragraph;
    float limit = 0;
    Span<const char> breaks;   ///< After each character.
    Span<const float> widths;  ///< Of each character, as they were in one long line.
};

constexpr bool hangs(uint32_t code) { return code == ' ' || code == 0x3000; }

LineRange range_of(const Paragraph& paragraph, int start, int end) {
    int shown_end = end;
    while (shown_end > start && hangs(paragraph.codes[shown_end - 1])) --shown_end;
    return {start, shown_end, end};
}

/// Ends the line at the last place up to `latest` where Unicode allows it, or else within a word. A line has at
/// least one grapheme.
int find_break(const Wrapping& wrapping, int start, int latest) {
    const Span<const Character> characters = wrapping.paragraph.characters;
    if (latest == wrapping.breaks.count) return latest;
    for (int end = latest; end > start; --end) {
        if (wrapping.breaks[end - 1] == LINEBREAK_ALLOWBREAK && characters[end].starts_grapheme) return end;
    }
    int end = max(latest, start + 1);
    while (end > start + 1 && !characters[end].starts_grapheme) --end;
    while (!characters[end].starts_grapheme) ++end;
    while (end < wrapping.breaks.count && hangs(wrapping.paragraph.codes[end]) && characters[end + 1].starts_grapheme) {
        ++end;
    }
    return end;
}

int first_overflow(const Wrapping& wrapping, int start) {
    float width = 0;
    int end = start;
    for (; end < wrapping.widths.count; ++end) {
        width += wrapping.widths[end];
        if (width > wrapping.limit && !hangs(wrapping.paragraph.codes[end])) break;
    }
    return end;
}

/// A soft hyphen shows only at the end of a wrapped line.
float shape_range(Paragraph& paragraph, LineRange range, float stretch, List<LaidGlyph>& glyphs) {
    const int last = range.end - 1;
    const bool is_hyphenated = range.end < paragraph.codes.count && paragraph.codes[last] == soft_hyphen;
    if (!is_hyphenated) return shape_line(paragraph, range.start, range.shown_end, stretch, glyphs);
    paragraph.codes[last] = '-';
    choose_fonts(paragraph.desc.fonts, {&paragraph.codes[last], 1}, &paragraph.characters[last]);
    const float width = shape_line(paragraph, range.start, range.shown_end, stretch, glyphs);
    paragraph.codes[last] = soft_hyphen;
    return width;
}

/// Its glyphs are the last ones, from `first_glyph` on.
void add_line(Output& output, const Paragraph& paragraph, LineRange range, int first_glyph, float width) {
    const int first_cell = output.cells.count;
    const float far_end = paragraph.is_right_to_left ? 0 : width;
    for (int i = range.start; i < range.end; ++i) {
        const Character& character = paragraph.characters[i];
        if (!character.starts_grapheme) continue;
        const float right = character.left + character.width;
        add(output.cells, i >= range.shown_end         ? TextCell{character.offset, far_end, far_end}
                          : character.is_right_to_left ? TextCell{character.offset, right, character.left}
                                                       : TextCell{character.offset, character.left, right});
    }
    add(output.lines, {.start = paragraph.characters[range.start].offset,
                       .end = paragraph.characters[range.end].offset,
                       .first_glyph = first_glyph,
                       .glyph_count = output.glyphs.count - first_glyph,
                       .first_cell = first_cell,
                       .cell_count = output.cells.count - first_cell,
                       .width = width,
                       .is_right_to_left = paragraph.is_right_to_left,
                       .is_wrapped = range.end < paragraph.codes.count});
}

/// Returns where the next line starts.
int add_wrapped_line(Output& output, const Wrapping& wrapping, int start) {
    Paragraph& paragraph = wrapping.paragraph;
    const int first_glyph = output.glyphs.count;
    const auto shape = [&](LineRange range, float stretch = 0) {
        shorten(output.glyphs, first_glyph);
        return shape_range(paragraph, range, stretch, output.glyphs);
    };
    LineRange range = range_of(paragraph, start, find_break(wrapping, start, first_overflow(wrapping, start)));
    float width = shape(range);
    // On its own a line may come out wider: it can gain a hyphen, and lose kerning or a ligature.
    while (width > wrapping.limit) {
        const LineRange shorter = range_of(paragraph, start, find_break(wrapping, start, range.shown_end - 1));
        if (shorter.end >= range.end) break;
        width = shape(range = shorter);
    }

    if (range.end == paragraph.codes.count && range.shown_end < range.end) {
        // Spaces at the very end take room if there is any, as they do in a text that does not wrap.
        const LineRange whole = {start, range.end, range.end};
        if (shape(whole) <= wrapping.limit) range = whole;
        width = shape(range);
    } else if (range.end < paragraph.codes.count && paragraph.desc.is_justified) {
        int spaces = 0;
        for (int i = start; i < range.shown_end; ++i) spaces += paragraph.codes[i] == ' ';
        if (spaces > 0) width = shape(range, (paragraph.desc.wrap_width - width) / spaces);
    }
    add_line(output, paragraph, range, first_glyph, width);
    return range.end;
}

void add_paragraph(Output& output, Scratch& scratch, Paragraph& paragraph) {
    const int count = paragraph.codes.count;
    const int first_glyph = output.glyphs.count;
    const float width = shape_line(paragraph, 0, count, 0, output.glyphs);
    const float limit = paragraph.desc.wrap_width + wrap_tolerance;
    if (paragraph.desc.wrap_width == 0 || width <= limit) {
        return add_line(output, paragraph, {0, count, count}, first_glyph, width);
    }

    shorten(output.glyphs, first_glyph);
    const Span<float> widths = push_array<float>(scratch, count);
    for (int i = 0; i < count; ++i) widths[i] = paragraph.characters[i].width;
    const Span<char> breaks = push_array<char>(scratch, count);
    set_linebreaks_utf32(paragraph.codes.items, count, paragraph.desc.language, breaks.items);
    for (int start = 0; start < count;) start = add_wrapped_line(output, {paragraph, limit, breaks, widths}, start);
}

}  // namespace

ShapedText shape_text(const ShapingDesc& desc) {
    static Output output;
    shorten(output.lines, 0);
    shorten(output.glyphs, 0);
    shorten(output.cells, 0);
    bool has_joins = false;
    for (int offset = 0; offset >= 0;) {
        Scratch scratch;
        Paragraph paragraph = open_paragraph(scratch, desc, offset);
        add_paragraph(output, scratch, paragraph);
        has_joins |= paragraph.has_joins;
        offset = paragraph.next_offset;
        close_paragraph(paragraph);
    }
    float width = 0;
    for (const TextLine& line : output.lines) width = max(width, line.width);
    return {output.lines, output.glyphs, output.cells, width, has_joins};
}

}  // namespace rondo
