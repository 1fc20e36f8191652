// Text that lives inside the game's struct.
#pragma once

#include <rondo/core.h>

namespace rondo {

namespace detail {

constexpr bool continues_character(char byte) { return (byte & 0xc0) == 0x80; }

}  // namespace detail

/// Up to `Capacity` bytes of UTF-8. `text` always ends with a zero.
template <int Capacity>
struct String {
    static_assert(Capacity > 0);
    static constexpr int capacity = Capacity;

    int length = 0;  ///< In bytes.
    char text[Capacity + 1] = {};

    constexpr String() = default;
    /// Text that does not fit stops the game: use `append` for what a player types.
    constexpr String(const char* source) {
        if (!append(*this, source)) panic("\"%s\" does not fit a String of %d bytes", source, Capacity);
    }
    template <int OtherCapacity>
    constexpr String(const String<OtherCapacity>& other) : String(other.text) {}

    /// So that it goes wherever text does. `printf` and the log take `...`, and need `.text`.
    constexpr operator const char*() const { return text; }
    /// It would always be true: ask for `length`.
    explicit operator bool() const = delete;

    /// `<` and its kin go byte by byte.
    constexpr int operator<=>(const char* other) const { return __builtin_strcmp(text, other); }
    template <int OtherCapacity>
    constexpr int operator<=>(const String<OtherCapacity>& other) const {
        return *this <=> other.text;
    }

    constexpr bool operator==(const char* other) const { return __builtin_strcmp(text, other) == 0; }
    template <int OtherCapacity>
    constexpr bool operator==(const String<OtherCapacity>& other) const {
        return *this == other.text;
    }
};

/// Appends as many whole characters as fit, and returns whether that was all of them.
template <int Capacity>
constexpr bool append(String<Capacity>& string, const char* source) {
    int taken = 0;
    while (source[taken] && string.length + taken < Capacity) ++taken;
    const bool fits = source[taken] == 0;
    while (taken > 0 && detail::continues_character(source[taken])) --taken;
    for (int i = 0; i < taken; ++i) string.text[string.length++] = source[i];
    string.text[string.length] = 0;
    return fits;
}

/// What Backspace does: removes the last character, however many bytes it has.
template <int Capacity>
constexpr void remove_last(String<Capacity>& string) {
    while (string.length > 0 && detail::continues_character(string.text[--string.length])) {}
    string.text[string.length] = 0;
}

template <int Capacity>
constexpr void clear(String<Capacity>& string) {
    string.text[string.length = 0] = 0;
}

}  // namespace rondo
