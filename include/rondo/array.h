// A list that lives inside the game's struct.
#pragma once

#include <rondo/type_tag.h>

namespace rondo {

namespace detail {

template <class From, class To>
concept ConvertsTo = requires(void (&take)(const To&), const From& value) {
    take(value);
};

}  // namespace detail

/// Up to `Capacity` elements in order. Only the first `count` exist: the rest cost nothing in hashes
/// and history.
template <class T, int Capacity>
struct Array {
    static_assert(Capacity > 0);
    static constexpr int capacity = Capacity;

    int count = 0;
    union {
        T items[Capacity];
    };

    Array() { detail::describe<T>(); }
    /// `Array<int, 8> primes = {2, 3, 5};`
    template <detail::ConvertsTo<T>... Values>
    Array(const Values&... values) : Array() {
        static_assert(sizeof...(Values) <= Capacity, "more elements than the Array holds");
        const auto take = [this](const T& value) {
            __builtin_memcpy(static_cast<void*>(items + count++), &value, sizeof(T));
        };
        (take(values), ...);
    }
    /// Elements in braces need one more pair: `Array<Vec2, 8> path = {{{0, 0}, {1, 2}}};`
    template <int N>
    Array(const T (&first)[N]) : Array() {
        static_assert(N <= Capacity, "more elements than the Array holds");
        for (; count < N; ++count) __builtin_memcpy(static_cast<void*>(items + count), first + count, sizeof(T));
    }

    T& operator[](int index) {
        detail::check_index(index, count);
        return items[index];
    }
    const T& operator[](int index) const {
        detail::check_index(index, count);
        return items[index];
    }
    T* begin() { return items; }
    T* end() { return items + count; }
    const T* begin() const { return items; }
    const T* end() const { return items + count; }
    operator Span<T>() { return {items, count}; }
    operator Span<const T>() const { return {items, count}; }
};

template <class T, int Capacity>
bool is_full(const Array<T, Capacity>& array) {
    return array.count == Capacity;
}

namespace detail {

template <class T, int Capacity>
T* take_place(Array<T, Capacity>& array) {
    if (is_full(array)) panic("an Array of %d elements is full; raise its capacity, or ask is_full first", Capacity);
    return array.items + array.count++;
}

}  // namespace detail

/// Adds to the end. A full array stops the game: ask `is_full` where that can happen.
template <class T, int Capacity>
T& add(Array<T, Capacity>& array, const typename detail::Exactly<T>::Type& value) {
    return *new (detail::Place{detail::take_place(array)}) T(value);
}

/// Adds a default element.
template <class T, int Capacity>
T& add(Array<T, Capacity>& array) {
    return detail::place_default(detail::take_place(array));
}

/// Adds before `index`, which may be `count`.
template <class T, int Capacity>
T& insert_at(Array<T, Capacity>& array, int index, const typename detail::Exactly<T>::Type& value) {
    detail::check_index(index, array.count + 1);
    const T inserted = add(array, value);
    for (int i = array.count - 1; i > index; --i) array.items[i] = array.items[i - 1];
    return array.items[index] = inserted;
}

/// Keeps the order of the rest.
template <class T, int Capacity>
void remove_at(Array<T, Capacity>& array, int index) {
    detail::check_index(index, array.count);
    for (int i = index + 1; i < array.count; ++i) array.items[i - 1] = array.items[i];
    --array.count;
}

/// Takes constant time, by moving the last element into the gap.
template <class T, int Capacity>
void remove_unordered(Array<T, Capacity>& array, int index) {
    detail::check_index(index, array.count);
    array.items[index] = array.items[--array.count];
}

/// Removes every element for which `is_gone(element)` holds, and keeps the order of the rest.
template <class T, int Capacity, class Predicate>
void remove_where(Array<T, Capacity>& array, Predicate is_gone) {
    int kept = 0;
    for (T& item : array) {
        if (!is_gone(item)) array.items[kept++] = item;
    }
    array.count = kept;
}

template <class T, int Capacity>
void clear(Array<T, Capacity>& array) {
    array.count = 0;
}

}  // namespace rondo
