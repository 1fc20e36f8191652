// Finds the position of a name in constant time, for as long as one job takes.
#pragma once

#include <string.h>

#include "base/arena.h"

namespace rondo {

/// The names must outlive it.
struct NameIndex {
    struct Slot {
        const char* name = nullptr;
        int position = -1;
    };
    Span<Slot> slots;
};

inline NameIndex make_name_index(Arena& arena, int most_names) {
    return {push_array<NameIndex::Slot>(arena, 2 * most_names + 1)};
}

/// The name's slot, or the empty one where it belongs.
inline NameIndex::Slot& slot_of(const NameIndex& index, const char* name) {
    int at = static_cast<int>(detail::hash_name(name) % static_cast<uint64_t>(index.slots.count));
    while (index.slots[at].name && strcmp(index.slots[at].name, name) != 0) at = (at + 1) % index.slots.count;
    return index.slots[at];
}

/// Returns -1 if it is not there.
inline int find_name(const NameIndex& index, const char* name) { return slot_of(index, name).position; }

/// Returns -1, or else the position that the name has already, and keeps.
inline int add_name(const NameIndex& index, const char* name, int position) {
    NameIndex::Slot& slot = slot_of(index, name);
    if (slot.name) return slot.position;
    slot = {name, position};
    return -1;
}

}  // namespace rondo
