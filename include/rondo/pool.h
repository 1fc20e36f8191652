// Things that come and go, and handles that notice when theirs has gone.
#pragma once

#include <rondo/type_tag.h>

namespace rondo {

/// Names one element of a `Pool<T, ...>`. Zero is null.
template <class T>
struct Handle {
    int index = 0;
    uint32_t generation = 0;

    constexpr explicit operator bool() const { return generation != 0; }
    constexpr bool operator==(const Handle&) const = default;
};

namespace detail {

struct PoolSlot {
    uint32_t generation;  ///< 0 while the slot is free.
    int next_free;        ///< Index + 1 of the next free slot, or 0.
};

/// A forward iterator. The standard library works that out from these members, without <iterator>.
template <class PoolType, class T>
struct PoolIterator {
    using value_type = T;
    using difference_type = ptrdiff_t;

    PoolType* pool = nullptr;
    int index = 0;
    bool is_end = false;  ///< All that is past an end equals it, since a loop may add elements as it goes.

    auto& operator*() const { return pool->items[index]; }
    auto* operator->() const { return pool->items + index; }
    bool operator==(const PoolIterator& other) const {
        return index == other.index || (index < other.index ? is_end : other.is_end);
    }
    PoolIterator& operator++() {
        ++index;
        while (index < pool->used && pool->slots[index].generation == 0) ++index;
        if (index >= pool->used) index = PoolType::capacity;
        return *this;
    }
    PoolIterator operator++(int) {
        const PoolIterator before = *this;
        ++*this;
        return before;
    }
};

}  // namespace detail

/// Up to `Capacity` elements that never move. A loop over it may destroy any element.
template <class T, int Capacity>
struct Pool {
    static_assert(Capacity > 0);
    static constexpr int capacity = Capacity;

    int count = 0;       ///< Living elements.
    int used = 0;        ///< Slots that have ever held one; the rest are untouched.
    int first_free = 0;  ///< Index + 1, or 0.
    // Counted for the whole pool, so that no handle comes back to life when the capacity changes.
    uint32_t last_generation = 0;
    union {
        detail::PoolSlot slots[Capacity];
    };
    union {
        T items[Capacity];
    };

    Pool() { detail::describe<T>(); }

    /// A null or stale handle stops the game: use `get` where that can happen.
    T& operator[](Handle<T> handle) { return items[living_index(*this, handle)]; }
    const T& operator[](Handle<T> handle) const { return items[living_index(*this, handle)]; }

    detail::PoolIterator<Pool, T> begin() { return ++detail::PoolIterator<Pool, T>{this, -1}; }
    detail::PoolIterator<Pool, T> end() { return {this, used, true}; }
    detail::PoolIterator<const Pool, T> begin() const { return ++detail::PoolIterator<const Pool, T>{this, -1}; }
    detail::PoolIterator<const Pool, T> end() const { return {this, used, true}; }

    friend int living_index(const Pool& pool, Handle<T> handle) {
        if (!is_alive(pool, handle)) panic("a Pool was indexed with a %s handle", handle ? "stale" : "null");
        return handle.index;
    }
};

template <class T, int Capacity>
bool is_full(const Pool<T, Capacity>& pool) {
    return pool.count == Capacity;
}

template <class T, int Capacity>
bool is_alive(const Pool<T, Capacity>& pool, Handle<T> handle) {
    return handle && handle.index >= 0 && handle.index < pool.used &&
           pool.slots[handle.index].generation == handle.generation;
}

namespace detail {

template <class T, int Capacity>
Handle<T> take_slot(Pool<T, Capacity>& pool) {
    if (is_full(pool)) panic("a Pool of %d elements is full; raise its capacity, or ask is_full first", Capacity);
    const int index = pool.first_free ? pool.first_free - 1 : pool.used++;
    if (pool.first_free) pool.first_free = pool.slots[index].next_free;
    if (++pool.last_generation == 0) pool.last_generation = 1;
    pool.slots[index] = {pool.last_generation, 0};
    ++pool.count;
    return {index, pool.last_generation};
}

}  // namespace detail

/// A full pool stops the game: ask `is_full` where that can happen.
template <class T, int Capacity>
Handle<T> add(Pool<T, Capacity>& pool, const typename detail::Exactly<T>::Type& value) {
    const Handle<T> handle = detail::take_slot(pool);
    new (detail::Place{pool.items + handle.index}) T(value);
    return handle;
}

/// Adds a default element.
template <class T, int Capacity>
Handle<T> add(Pool<T, Capacity>& pool) {
    const Handle<T> handle = detail::take_slot(pool);
    detail::place_default(pool.items + handle.index);
    return handle;
}

/// Returns null for a null or stale handle.
template <class T, int Capacity>
T* get(Pool<T, Capacity>& pool, Handle<T> handle) {
    return is_alive(pool, handle) ? pool.items + handle.index : nullptr;
}

template <class T, int Capacity>
const T* get(const Pool<T, Capacity>& pool, Handle<T> handle) {
    return is_alive(pool, handle) ? pool.items + handle.index : nullptr;
}

/// The handle of an element that a loop has reached.
template <class T, int Capacity>
Handle<T> handle_of(const Pool<T, Capacity>& pool, const T& element) {
    const uintptr_t offset = reinterpret_cast<uintptr_t>(&element) - reinterpret_cast<uintptr_t>(pool.items);
    if (offset >= static_cast<size_t>(pool.used) * sizeof(T)) {
        panic("handle_of was given a value that is not in the Pool; is it a copy?");
    }
    const int index = static_cast<int>(offset / sizeof(T));
    return {index, pool.slots[index].generation};
}

/// Returns false, and does nothing, for a null or stale handle.
template <class T, int Capacity>
bool destroy(Pool<T, Capacity>& pool, Handle<T> handle) {
    if (!is_alive(pool, handle)) return false;
    pool.slots[handle.index] = {0, pool.first_free};
    pool.first_free = handle.index + 1;
    --pool.count;
    return true;
}

/// Destroys every element.
template <class T, int Capacity>
void clear(Pool<T, Capacity>& pool) {
    pool.count = pool.used = pool.first_free = 0;
}

}  // namespace rondo
