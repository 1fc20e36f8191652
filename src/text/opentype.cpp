#include "text/opentype.h"

namespace rondo {
namespace {

constexpr int skips_bases_or_ligatures = 2 | 4;  ///< Among a lookup's flags.
constexpr int has_only_advance = 4;              ///< As the format of a value.

SubtableKind kind_of(bool positions, int type, FontTable table) {
    const int format = table.word(0);
    if (positions) {
        const bool is_plain = table.word(4) == has_only_advance && table.word(6) == 0;
        return type == 2 && (format == 1 || format == 2) && is_plain ? SubtableKind::Pair : SubtableKind::Other;
    }
    if (type == 1 && (format == 1 || format == 2)) return SubtableKind::Single;
    if (type == 4 && format == 1) return SubtableKind::Ligature;
    return type == 6 && format >= 1 && format <= 3 ? SubtableKind::Chain : SubtableKind::Other;
}

/// A rule is three lists, each after its count: what comes before, backwards; the input; and what comes after.
/// `is_match(list, value, glyph)` says what their values mean.
template <class IsMatch>
ChainMatch match_rule(FontTable rule, bool lists_first_input, Span<const uint16_t> glyphs, int at, IsMatch is_match) {
    const int before = rule.word(0);
    const int input_at = 2 + 2 * before;
    const int length = rule.word(input_at);
    const int first_input_at = input_at + (lists_first_input ? 2 : 0);
    const int after_at = first_input_at + 2 * length;
    const int after = rule.word(after_at);
    if (length == 0 || before > at || at + length + after > glyphs.count) return {};
    for (int i = 1; i < length; ++i) {
        if (!is_match(1, rule.word(first_input_at + 2 * i), glyphs[at + i])) return {};
    }
    for (int i = 0; i < before; ++i) {
        if (!is_match(0, rule.word(2 + 2 * i), glyphs[at - 1 - i])) return {};
    }
    for (int i = 0; i < after; ++i) {
        if (!is_match(2, rule.word(after_at + 2 + 2 * i), glyphs[at + length + i])) return {};
    }
    return {length, rule.from(after_at + 2 + 2 * after)};
}

/// From offsets that follow their count at `at`.
FontTable element(FontTable table, int at, int index) {
    return index < table.word(at) ? table.child(at + 2 + 2 * index) : FontTable{};
}

}  // namespace

Subtable read_subtable(const LookupList& list, int lookup, int index) {
    const FontTable header = element(list.table, 0, lookup);
    int type = header.word(0);
    FontTable table = element(header, 4, index);
    if (type == (list.positions ? 9 : 7)) {
        // An extension only says where the real one is.
        type = table.word(2);
        table = table.from(static_cast<size_t>(table.word(4)) << 16 | table.word(6));
    }
    int coverage_at = 2;
    if (table.word(0) == 3) coverage_at = type == (list.positions ? 8 : 6) ? 6 + 2 * table.word(2) : 6;
    const bool skips = header.word(2) & skips_bases_or_ligatures;
    return {table, table.child(coverage_at), skips ? SubtableKind::Other : kind_of(list.positions, type, table),
            lookup};
}

int substitute(const Subtable& single, int glyph, int covered) {
    const FontTable table = single.table;
    if (table.word(0) == 1) return (glyph + table.word(4)) & 0xffff;
    return covered < table.word(4) ? table.word(6 + 2 * covered) : 0;
}

uint64_t ligature_followers(const Subtable& ligatures, int covered) {
    const FontTable choices = element(ligatures.table, 4, covered);
    uint64_t followers = 0;
    for (int choice = 0; choice < choices.word(0); ++choice) {
        const FontTable ligature = element(choices, 0, choice);
        followers |= ligature.word(2) > 1 ? uint64_t{1} << ligature.word(4) % 64 : UINT64_MAX;
    }
    return followers;
}

bool matches_ligature(const Subtable& ligatures, int covered, Span<const uint16_t> glyphs, int at) {
    const FontTable choices = element(ligatures.table, 4, covered);
    for (int choice = 0; choice < choices.word(0); ++choice) {
        const FontTable ligature = element(choices, 0, choice);
        const int length = ligature.word(2);
        int i = 1;
        while (i < length && at + i < glyphs.count && ligature.word(2 + 2 * i) == glyphs[at + i]) ++i;
        if (i == length) return true;
    }
    return false;
}

ChainMatch match_chain(const Subtable& chain, int covered, Span<const uint16_t> glyphs, int at) {
    const FontTable table = chain.table;
    if (table.word(0) == 3) {
        return match_rule(table.from(2), true, glyphs, at,
                          [&](int, int offset, int glyph) { return coverage_index(table.from(offset), glyph) >= 0; });
    }
    const bool has_classes = table.word(0) == 2;
    const FontTable rules =
        has_classes ? element(table, 10, class_of(table.child(6), glyphs[at])) : element(table, 4, covered);
    for (int i = 0; i < rules.word(0); ++i) {
        const ChainMatch match =
            match_rule(element(rules, 0, i), false, glyphs, at, [&](int list, int value, int glyph) {
                return value == (has_classes ? class_of(table.child(4 + 2 * list), glyph) : glyph);
            });
        if (match.length > 0) return match;
    }
    return {};
}

bool find_kerning(const Subtable& pairs, int covered, int first, int second, int& kerning) {
    const FontTable table = pairs.table;
    if (table.word(0) == 1) {
        const FontTable seconds = element(table, 8, covered);
        const int at = find_record(seconds, 0, 4, second);
        kerning = static_cast<int16_t>(seconds.word(at + 2));
        return at > 0 && seconds.word(at) == second;
    }
    const size_t row = class_of(table.child(8), first);
    const size_t column = class_of(table.child(10), second);
    const size_t rows = table.word(12);
    const size_t columns = table.word(14);
    kerning = static_cast<int16_t>(table.word(16 + 2 * (row * columns + column)));
    return row < rows && column < columns;
}

}  // namespace rondo
