// Reading the layout tables of OpenType.
#pragma once

#include "base/bytes.h"

namespace rondo {

/// From some point of a font's table to the table's end. Whatever lies beyond that reads as zero.
struct FontTable {
    const uint8_t* data = nullptr;
    size_t size = 0;

    int word(size_t at) const { return at + 2 <= size ? data[at] << 8 | data[at + 1] : 0; }

    FontTable from(size_t offset) const {
        return offset > 0 && offset < size ? FontTable{data + offset, size - offset} : FontTable{};
    }

    /// Follows the offset that is stored at `at`.
    FontTable child(size_t at) const { return from(word(at)); }
};

/// Among records that follow their count at `at`, in the order of their first words: where the last one lies that
/// starts with `glyph` or less. 0 if there is none.
inline int find_record(FontTable table, int at, int record_size, int glyph) {
    int low = 0;
    for (int high = table.word(at); low < high;) {
        const int middle = (low + high) / 2;
        if (table.word(at + 2 + middle * record_size) <= glyph) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low > 0 ? at + 2 + (low - 1) * record_size : 0;
}

/// -1 if the glyph is not covered.
inline int coverage_index(FontTable coverage, int glyph) {
    if (coverage.word(0) == 1) {
        const int at = find_record(coverage, 2, 2, glyph);
        return at > 0 && coverage.word(at) == glyph ? at / 2 - 2 : -1;
    }
    const int at = coverage.word(0) == 2 ? find_record(coverage, 2, 6, glyph) : 0;
    return at > 0 && glyph <= coverage.word(at + 2) ? coverage.word(at + 4) + glyph - coverage.word(at) : -1;
}

inline int class_of(FontTable classes, int glyph) {
    if (classes.word(0) == 1) {
        const int index = glyph - classes.word(2);
        return index >= 0 && index < classes.word(4) ? classes.word(6 + 2 * index) : 0;
    }
    const int at = classes.word(0) == 2 ? find_record(classes, 2, 6, glyph) : 0;
    return at > 0 && glyph <= classes.word(at + 2) ? classes.word(at + 4) : 0;
}

/// The kinds of subtable that plain text needs.
enum class SubtableKind { Other, Single, Ligature, Chain, Pair };

struct Subtable {
    FontTable table;
    FontTable coverage;  ///< Of the glyphs at which it may apply.
    SubtableKind kind = SubtableKind::Other;
    int lookup = 0;
};

/// The lookups of GSUB or GPOS.
struct LookupList {
    FontTable table;
    bool positions = false;  ///< It is of GPOS.
};

inline int count_subtables(const LookupList& list, int lookup) {
    return lookup < list.table.word(0) ? list.table.child(2 + 2 * lookup).word(4) : 0;
}

Subtable read_subtable(const LookupList& list, int lookup, int index);

/// What a subtable of the kind `Single` makes of a glyph that it covers.
int substitute(const Subtable& single, int glyph, int covered);

/// For the glyphs that can come second in a ligature, the bits of their indices modulo 64.
uint64_t ligature_followers(const Subtable& ligatures, int covered);

/// Whether some ligature starts at `at`. `covered` is that glyph's coverage index, here and below.
bool matches_ligature(const Subtable& ligatures, int covered, Span<const uint16_t> glyphs, int at);

struct ChainMatch {
    int length = 0;     ///< 0 if no rule matches.
    FontTable actions;  ///< A count, and then pairs of a place in the match and the lookup to apply there.
};

ChainMatch match_chain(const Subtable& chain, int covered, Span<const uint16_t> glyphs, int at);

/// Returns false if the subtable has nothing on the pair.
bool find_kerning(const Subtable& pairs, int covered, int first, int second, int& kerning);

}  // namespace rondo
