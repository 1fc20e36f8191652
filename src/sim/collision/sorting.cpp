#include "sim/collision/sorting.h"

#include <string.h>

namespace rondo {

static void sort_by_insertion(Span<uint64_t> keys) {
    for (int i = 1; i < keys.count; ++i) {
        const uint64_t key = keys.items[i];
        uint64_t* place = keys.items + i;
        for (; place > keys.items && key_rank(place[-1]) > key_rank(key); --place) *place = place[-1];
        *place = key;
    }
}

void sort_keys(Span<uint64_t> keys) {
    if (keys.count <= 24) return sort_by_insertion(keys);
    uint64_t varying = 0;
    for (const uint64_t key : keys) varying |= key ^ keys.items[0];

    Scratch scratch;
    Span<uint64_t> from = keys;
    Span<uint64_t> to = push_unset<uint64_t>(scratch, keys.count);
    constexpr int digit_bits = 9;
    constexpr int digits = 1 << digit_bits;
    for (int shift = 32; shift < 64 && varying >> shift; shift += digit_bits) {
        int starts[digits] = {};
        for (const uint64_t key : from) ++starts[(key >> shift) % digits];
        for (int digit = 0, sum = 0; digit < digits; ++digit) {
            const int count = starts[digit];
            starts[digit] = sum;
            sum += count;
        }
        for (const uint64_t key : from) to.items[starts[(key >> shift) % digits]++] = key;
        const Span<uint64_t> sorted = to;
        to = from;
        from = sorted;
    }
    if (from.items != keys.items) memcpy(keys.items, from.items, sizeof(uint64_t) * static_cast<size_t>(keys.count));
}

}  // namespace rondo
