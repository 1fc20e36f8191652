// Finds things by a 64-bit key.
#pragma once

#include <rondo/scalar.h>

#include "base/arena.h"

namespace rondo {

/// It only grows. To empty it, assign `{}` and empty the arena that it grew in.
template <class T>
struct IdTable {
    struct Entry {
        uint64_t key = 0;
        T* value = nullptr;  ///< Null in a free entry.
    };

    Span<Entry> entries;  ///< A power of two of them, at most half in use.
    int count = 0;
};

/// The entry that has `key`, or else the free one where it belongs.
template <class Entry>
Entry& probe(Span<Entry> entries, uint64_t key) {
    for (uint32_t index = key * 0x9e3779b97f4a7c15 >> 32;; ++index) {
        Entry& entry = entries.items[index & (entries.count - 1)];
        if (!entry.value || entry.key == key) return entry;
    }
}

template <class T>
T* find(const IdTable<T>& table, uint64_t key) {
    return table.count > 0 ? probe(table.entries, key).value : nullptr;
}

/// Keeps a copy of `value` in `arena`, under a key that is not there yet.
template <class T>
T& insert(IdTable<T>& table, Arena& arena, uint64_t key, const T& value) {
    if (2 * table.count >= table.entries.count) {
        const auto grown = push_array<typename IdTable<T>::Entry>(arena, max(2 * table.entries.count, 64));
        for (const auto& entry : table.entries) {
            if (entry.value) probe(grown, entry.key) = entry;
        }
        table.entries = grown;
    }
    T& kept = push<T>(arena) = value;
    probe(table.entries, key) = {key, &kept};
    ++table.count;
    return kept;
}

}  // namespace rondo
