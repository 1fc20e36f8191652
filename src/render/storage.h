// Small ways of keeping things in an arena.
#pragma once

#include "base/bytes.h"
#include "base/list.h"

namespace rondo {

/// Room for `count` elements that are about to be written.
template <class T>
T* push_room(Arena& arena, size_t count) {
    return reinterpret_cast<T*>(push_uninitialized(arena, sizeof(T) * count, alignof(T)));
}

template <class T>
Bytes bytes_in(const T* first, size_t count) {
    return {reinterpret_cast<const uint8_t*>(first), sizeof(T) * count};
}

/// Adds elements until there are at least `count`.
template <class T>
void lengthen(List<T>& list, int count, const T& value = {}) {
    while (list.count < count) add(list, value);
}

/// A list in the order of its making, whose elements have a `next`.
template <class T>
struct Chain {
    T* first = nullptr;
    T* last = nullptr;
    int count = 0;
};

template <class T>
T& append(Chain<T>& chain, Arena& arena, const T& value) {
    T* link = new (detail::Place{push_room<T>(arena, 1)}) T(value);
    (chain.last ? chain.last->next : chain.first) = link;
    chain.last = link;
    ++chain.count;
    return *link;
}

}  // namespace rondo
