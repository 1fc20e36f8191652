#include "text/shaping.h"

#include <SheenBidi/SheenBidi.h>
#include <hb.h>

#include "text/plain_shaping.h"

namespace rondo {
namespace {

constexpr int spaces_in_a_tab = 4;

constexpr hb_feature_t turned_off(hb_tag_t tag) { return {tag, 0, HB_FEATURE_GLOBAL_START, HB_FEATURE_GLOBAL_END}; }

constexpr hb_feature_t no_ligatures[] = {turned_off(HB_TAG('l', 'i', 'g', 'a')), turned_off(HB_TAG('c', 'l', 'i', 'g')),
                                         turned_off(HB_TAG('c', 'a', 'l', 't'))};

struct Line {
    Paragraph& paragraph;
    List<LaidGlyph>& glyphs;
    float stretch = 0;
    float pen = 0;
};

/// Characters of one direction; or of one direction, font and script, which HarfBuzz takes at once.
struct Run {
    int start = 0;
    int end = 0;
    bool is_right_to_left = false;
};

/// The result lasts until the next call. A glyph's cluster is the index of its first character.
hb_buffer_t* call_harfbuzz(const Paragraph& paragraph, Run run, const Typeface& typeface) {
    static hb_buffer_t* const buffer = hb_buffer_create();
    hb_buffer_clear_contents(buffer);
    // The whole paragraph is the context, so an Arabic word stays joined where its font changes.
    hb_buffer_add_codepoints(buffer, paragraph.codes.items, paragraph.codes.count, run.start, run.end - run.start);
    hb_buffer_set_direction(buffer, run.is_right_to_left ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
    hb_buffer_set_script(buffer, hb_script_from_iso15924_tag(paragraph.characters[run.start].script));
    hb_buffer_set_language(buffer, hb_language_from_string(paragraph.desc.language, -1));
    hb_buffer_set_flags(buffer, HB_BUFFER_FLAG_REMOVE_DEFAULT_IGNORABLES);
    hb_shape(typeface.shaper, buffer, no_ligatures, paragraph.desc.has_ligatures ? 0 : Span(no_ligatures).count);
    return buffer;
}

/// The visible graphemes of a cluster share the room from `left` to `right`.
void place_cluster(Paragraph& paragraph, Run cluster, float left, float right) {
    const auto takes_room = [&](int i) {
        return paragraph.characters[i].starts_grapheme && !is_invisible(paragraph.codes[i]);
    };
    int count = 0;
    for (int i = cluster.start; i < cluster.end; ++i) count += takes_room(i);
    const float width = (right - left) / max(count, 1);
    for (int i = cluster.start, before = 0; i < cluster.end; ++i) {
        // With none, it is the rest of a grapheme that began in another cluster, or with something invisible.
        const int share = count > 0 ? takes_room(i) : i == cluster.start;
        paragraph.characters[i].left =
            left + width * (cluster.is_right_to_left ? max(count, 1) - before - share : before);
        paragraph.characters[i].width = width * share;
        before += share;
    }
}

/// `shape_run` where each character is a glyph and a cluster of its own. Returns false if they are not.
bool shape_plain_run(Line& line, Run run) {
    const Paragraph& paragraph = line.paragraph;
    const Span<Character> characters = {&paragraph.characters[run.start], run.end - run.start};
    const Span<const uint32_t> codes = {&paragraph.codes[run.start], characters.count};
    const Typeface& typeface = *paragraph.desc.fonts.typefaces[characters[0].font];
    PlainRun plain;
    if (run.is_right_to_left || paragraph.desc.language || !paragraph.desc.has_ligatures) return false;
    if (!shape_plainly(typeface, characters[0].script, codes, plain)) return false;

    int64_t units = 0;
    float origin = line.pen;
    for (int i = 0; i < characters.count; ++i) {
        Character& character = characters[i];
        if (codes[i] != ' ') add(line.glyphs, {{line.pen, 0}, plain.glyphs[i], character.font});
        units += int64_t{plain.advances[i]} * (character.is_tab ? spaces_in_a_tab : 1);
        if (codes[i] == ' ') origin += line.stretch;
        character.is_right_to_left = false;
        character.left = line.pen;
        line.pen = origin + static_cast<float>(units) / typeface.units_per_em;
        character.width = line.pen - character.left;
    }
    return true;
}

void shape_run(Line& line, Run run) {
    Paragraph& paragraph = line.paragraph;
    const uint16_t font = paragraph.characters[run.start].font;
    const Typeface& typeface = *paragraph.desc.fonts.typefaces[font];
    hb_buffer_t* buffer = call_harfbuzz(paragraph, run, typeface);
    const int count = static_cast<int>(hb_buffer_get_length(buffer));
    const hb_glyph_info_t* infos = hb_buffer_get_glyph_infos(buffer, nullptr);
    const hb_glyph_position_t* places = hb_buffer_get_glyph_positions(buffer, nullptr);

    for (int i = run.start; i < run.end; ++i) {
        Character& character = paragraph.characters[i];
        character.is_right_to_left = run.is_right_to_left;
        character.left = line.pen;
        character.width = 0;
    }
    hb_codepoint_t space = 0;
    if (!hb_font_get_nominal_glyph(typeface.shaper, ' ', &space)) space = HB_CODEPOINT_INVALID;
    const auto cluster_at = [&](int i) { return i >= 0 && i < count ? static_cast<int>(infos[i].cluster) : run.end; };
    // Advances add up as whole units of the font, so that rounding does not pile up along a line.
    int64_t units = 0;
    float origin = line.pen;
    const auto in_ems = [&](int64_t length) { return static_cast<float>(length) / typeface.units_per_em; };
    for (int first = 0, i = 0; first < count; first = i) {
        const int start = cluster_at(first);
        for (; cluster_at(i) == start; ++i) {
            const Vec2 pen = {origin + in_ems(units + places[i].x_offset), in_ems(-int64_t{places[i].y_offset})};
            if (infos[i].codepoint != space) add(line.glyphs, {pen, static_cast<uint16_t>(infos[i].codepoint), font});
            units += int64_t{places[i].x_advance} * (paragraph.characters[start].is_tab ? spaces_in_a_tab : 1);
        }
        if (paragraph.codes[start] == ' ') origin += line.stretch;
        const float left = line.pen;
        line.pen = origin + in_ems(units);
        const int end = cluster_at(run.is_right_to_left ? first - 1 : i);
        place_cluster(paragraph, {start, end, run.is_right_to_left}, left, line.pen);
    }
}

void shape_direction(Line& line, Run whole) {
    const Span<const Character> characters = line.paragraph.characters;
    const auto changes_at = [&](int i) {
        return characters[i].font != characters[i - 1].font || characters[i].script != characters[i - 1].script;
    };
    while (whole.start < whole.end) {
        Run run = whole;
        if (whole.is_right_to_left) {
            for (run.start = run.end - 1; run.start > whole.start && !changes_at(run.start);) --run.start;
            whole.end = run.start;
        } else {
            for (run.end = run.start + 1; run.end < whole.end && !changes_at(run.end);) ++run.end;
            whole.start = run.end;
        }
        if (!shape_plain_run(line, run)) shape_run(line, run);
    }
}

/// Gives a grapheme's first character the room that its others have taken in clusters of their own.
void gather_graphemes(Span<Character> characters) {
    Character* first = characters.items;
    for (Character& character : characters) {
        if (character.starts_grapheme) first = &character;
        if (&character == first) continue;
        if (first->is_right_to_left) first->left -= character.width;
        first->width += character.width;
        character.width = 0;
    }
}

}  // namespace

float shape_line(Paragraph& paragraph, int start, int end, float stretch, List<LaidGlyph>& glyphs) {
    if (start == end) return 0;
    Line line = {paragraph, glyphs, stretch};
    if (paragraph.levels) {
        const SBLineRef ordered = SBParagraphCreateLine(paragraph.levels, start, end - start);
        for (const SBRun& run : Span(SBLineGetRunsPtr(ordered), static_cast<int>(SBLineGetRunCount(ordered)))) {
            const int first = static_cast<int>(run.offset);
            shape_direction(line, {first, first + static_cast<int>(run.length), run.level % 2 == 1});
        }
        SBLineRelease(ordered);
    } else {
        shape_direction(line, {start, end});
    }
    gather_graphemes({&paragraph.characters[start], end - start});
    return line.pen;
}

}  // namespace rondo
