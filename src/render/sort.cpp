#include "render/sort.h"

#include "render/storage.h"

namespace rondo {

static void sort_by_byte(Span<const SortItem> items, int shift, SortItem* sorted) {
    int starts[257] = {};
    for (const SortItem& item : items) ++starts[(item.key >> shift & 0xff) + 1];
    for (int byte = 1; byte < 256; ++byte) starts[byte] += starts[byte - 1];
    for (const SortItem& item : items) sorted[starts[item.key >> shift & 0xff]++] = item;
}

Span<SortItem> sort_by_key(Span<SortItem> items, Arena& arena) {
    bool in_order = true;
    uint64_t differing_bits = 0;
    for (int i = 1; i < items.count; ++i) {
        in_order &= items.items[i - 1].key <= items.items[i].key;
        differing_bits |= items.items[i - 1].key ^ items.items[i].key;
    }
    if (in_order) return items;

    SortItem* spare = push_room<SortItem>(arena, items.count);
    for (int shift = 0; shift < 64; shift += 8) {
        if ((differing_bits >> shift & 0xff) == 0) continue;
        SortItem* sorted = spare;
        sort_by_byte(items, shift, sorted);
        spare = items.items;
        items.items = sorted;
    }
    return items;
}

}  // namespace rondo
