// Lists of a tick's work, and putting them in an order that no cache's history has a say in.
#pragma once

#include "base/scratch.h"

namespace rondo {

/// Like `push_array` without the filling in. `scratch` must be the innermost scope.
template <class T>
Span<T> push_unset(Scratch& scratch, int count) {
    const size_t size = sizeof(T) * static_cast<size_t>(count);
    return {reinterpret_cast<T*>(push_uninitialized(arena_of(scratch), size, alignof(T))), count};
}

/// Makes a list longer, and gives the first new place. The list must be empty, or the last thing that was pushed.
template <class T>
T* extend(Scratch& scratch, Span<T>& list, int count) {
    T* place = push_unset<T>(scratch, count).items;
    if (list.count == 0) list.items = place;
    RONDO_ASSERT(place == list.items + list.count);
    list.count += count;
    return place;
}

template <class T>
void append(Scratch& scratch, Span<T>& list, const T& value) {
    *extend(scratch, list, 1) = value;
}

/// Starts to load it into the cache. If it were not inlined, g++ would drop the call as having no effect.
template <class T>
[[gnu::always_inline]] inline void fetch(const T& value) {
    __builtin_prefetch(&value);
    __builtin_prefetch(reinterpret_cast<const uint8_t*>(&value + 1) - 1);
}

/// What to sort by, and what goes along with it. Neither is negative.
constexpr uint64_t sort_key(int rank, int payload = 0) {
    return static_cast<uint64_t>(rank) << 32 | static_cast<uint32_t>(payload);
}
constexpr int key_rank(uint64_t key) { return static_cast<int>(key >> 32); }
constexpr int key_payload(uint64_t key) { return static_cast<int>(key & UINT32_MAX); }

/// By rank, in linear time. Those of one rank keep their order.
void sort_keys(Span<uint64_t> keys);

}  // namespace rondo
