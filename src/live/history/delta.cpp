#include "live/history/delta.h"

#include <string.h>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

// The last chunk of an arena reaches past its top, which the sanitizer would take for a mistake.
#define RONDO_READS_WHOLE_CHUNKS __attribute__((no_sanitize("address")))

namespace rondo {
namespace {

constexpr int chunk_words = chunk_size / sizeof(uint32_t);
constexpr size_t change_size = 1 + sizeof(uint32_t);  ///< A word's place in its chunk, then its value.
constexpr int most_changes = chunk_size / change_size;

/// Any tag from 1 to `most_changes` is the number of changes that follow.
enum Tag : uint8_t { EndOfTick = 0, WholeChunk = 64, ZeroChunk, JumpToChunk, NextPage };

/// A jump, a record of as many changes as can be tried, and the tag that ends a page.
constexpr size_t room_for_record = 5 + 2 + chunk_words * change_size + 1;

// Only a typedef lowers the alignment in clang.
typedef uint32_t Word __attribute__((may_alias, aligned(1)));
typedef uint32_t Lanes __attribute__((vector_size(16), may_alias, aligned(1)));
constexpr int chunk_lanes = chunk_size / sizeof(Lanes);

/// A bit for each word that differs.
RONDO_READS_WHOLE_CHUNKS inline uint64_t find_changes(const uint8_t* now, const uint8_t* before) {
    uint64_t same = 0;
#ifdef __SSE2__
    const Lanes* a = reinterpret_cast<const Lanes*>(now);
    const Lanes* b = reinterpret_cast<const Lanes*>(before);
#pragma GCC unroll 4
    for (int i = 0; i < chunk_lanes; i += 4) {
        const __m128i low = _mm_packs_epi32(__m128i(a[i] == b[i]), __m128i(a[i + 1] == b[i + 1]));
        const __m128i high = _mm_packs_epi32(__m128i(a[i + 2] == b[i + 2]), __m128i(a[i + 3] == b[i + 3]));
        same |= static_cast<uint64_t>(_mm_movemask_epi8(_mm_packs_epi16(low, high))) << 4 * i;
    }
#else
    for (int i = 0; i < chunk_words; ++i) {
        same |= uint64_t{reinterpret_cast<const Word*>(now)[i] == reinterpret_cast<const Word*>(before)[i]} << i;
    }
#endif
    return ~same;
}

RONDO_READS_WHOLE_CHUNKS inline uint8_t* write_whole(uint8_t* record, const uint8_t* now, uint8_t* before) {
    Lanes any = {};
    for (int i = 0; i < chunk_lanes; ++i) {
        const Lanes lanes = reinterpret_cast<const Lanes*>(now)[i];
        reinterpret_cast<Lanes*>(record + 2)[i] = reinterpret_cast<Lanes*>(before)[i] = lanes;
        any |= lanes;
    }
    const bool is_zero = (any[0] | any[1] | any[2] | any[3]) == 0;
    record[0] = is_zero ? ZeroChunk : WholeChunk;
    return record + 2 + (is_zero ? 0 : chunk_size);
}

RONDO_READS_WHOLE_CHUNKS inline uint8_t* write_changes(uint8_t* record, const uint8_t* now, uint8_t* before,
                                                       uint64_t changes) {
    uint8_t* end = record + 2;
    int count = 0;
    for (; changes; changes &= changes - 1, end += change_size, ++count) {
        const int word = __builtin_ctzll(changes);
        end[0] = static_cast<uint8_t>(word);
        *reinterpret_cast<Word*>(end + 1) = reinterpret_cast<Word*>(before)[word] =
            reinterpret_cast<const Word*>(now)[word];
    }
    record[0] = static_cast<uint8_t>(count);
    return count <= most_changes ? end : write_whole(record, now, before);
}

inline uint8_t* make_room(DeltaWriter& writer, uint8_t* cursor) {
    if (static_cast<size_t>(writer.page_end - cursor) >= room_for_record) return cursor;
    if (cursor) *cursor = NextPage;
    TapePage& page = writer.next_page(writer.context);
    writer.page_end = page.bytes + sizeof page.bytes;
    return page.bytes;
}

}  // namespace

RONDO_READS_WHOLE_CHUNKS void write_delta(DeltaWriter& writer, const uint8_t* memory, Span<const ByteRange> ranges,
                                          Shadow& shadow) {
    // In locals, since a store of bytes might change anything else for all that the compiler knows.
    const auto [shadow_bytes, generations, generation] = shadow;
    uint8_t* cursor = writer.cursor;
    size_t unwritten = 0;
    for (const ByteRange range : ranges) {
        for (size_t chunk = range.offset / chunk_size; chunk * chunk_size < range.offset + range.size; ++chunk) {
            const uint8_t* now = memory + chunk * chunk_size;
            uint8_t* before = shadow_bytes + chunk * chunk_size;
            const uint64_t changes = generations[chunk] == generation ? find_changes(now, before) : UINT64_MAX;
            if (changes == 0) continue;

            generations[chunk] = generation;
            cursor = make_room(writer, cursor);
            if (chunk - unwritten > UINT8_MAX) {
                cursor[0] = JumpToChunk;
                *reinterpret_cast<Word*>(cursor + 1) = static_cast<uint32_t>(unwritten = chunk);
                cursor += 5;
            }
            cursor[1] = static_cast<uint8_t>(chunk - unwritten);
            unwritten = chunk + 1;
            cursor =
                changes == UINT64_MAX ? write_whole(cursor, now, before) : write_changes(cursor, now, before, changes);
        }
    }
    writer.cursor = make_room(writer, cursor);
    *writer.cursor++ = EndOfTick;
}

void apply_deltas(const Tape& tape, int64_t count, uint8_t* memory) {
    const TapePage* page = tape.first;
    const uint8_t* cursor = page->bytes;
    for (uint8_t* chunk = memory; count > 0;) {
        const uint8_t tag = *cursor++;
        if (tag == EndOfTick) {
            chunk = memory;
            --count;
        } else if (tag == NextPage) {
            page = page->next;
            cursor = page->bytes;
        } else if (tag == JumpToChunk) {
            chunk = memory + *reinterpret_cast<const Word*>(cursor) * chunk_size;
            cursor += sizeof(Word);
        } else {
            chunk += *cursor++ * chunk_size;
            if (tag == ZeroChunk) {
                memset(chunk, 0, chunk_size);
            } else if (tag == WholeChunk) {
                memcpy(chunk, cursor, chunk_size);
                cursor += chunk_size;
            } else {
                for (const uint8_t* end = cursor + tag * change_size; cursor < end; cursor += change_size) {
                    reinterpret_cast<Word*>(chunk)[cursor[0]] = *reinterpret_cast<const Word*>(cursor + 1);
                }
            }
            chunk += chunk_size;
        }
    }
}

}  // namespace rondo
