// How the engine learns a game's types with no help from the user. Nothing here is for games to call.
//
// Debug information gives the layout of a type but not its default member initialisers. So every
// type that is stored on its own (the game's struct, the elements of containers and arena blocks)
// instantiates a `TypeTag`. In the debug information, the tag's template arguments tie a key to the
// type; at run time, its record ties the same key to a function that makes a default value.
#pragma once

#include <rondo/core.h>

namespace rondo::detail {
struct Place {
    void* address;
};
}  // namespace rondo::detail

// Placement new, without <new>.
inline void* operator new(size_t, rondo::detail::Place place) { return place.address; }
inline void operator delete(void*, rondo::detail::Place) {}

namespace rondo::detail {

/// Keeps an argument out of template deduction, so that braces and conversions work on it.
template <class T>
struct Exactly {
    using Type = T;
};

/// Lets an array be treated like any other value.
template <class T>
struct Box {
    T value;
};

/// A union that has a member with a constructor, such as a `Vec2`, can be made only with braces. So can
/// all that contains it.
template <class T>
concept NeedsBraces = !__is_constructible(Box<T>) && requires {
    Box<T>{};
};

/// Zeroes first, because `T{}` leaves rubbish in what a constructor does not set, and that would reach the hash.
template <class T>
T& place_default(T* place) {
    __builtin_memset(static_cast<void*>(place), 0, sizeof(T));
    if constexpr (NeedsBraces<T>) {
        // g++ looks for a constructor when empty braces follow `new`.
        return (new (Place{place}) Box<T>(Box<T>{}))->value;
    } else {
        return *new (Place{place}) T{};
    }
}

struct TypeRecord {
    uint64_t key;
    void (*construct)(void* zeroed);
    const TypeRecord* next;
    const char* private_to = nullptr;  ///< The source file, for a type in an unnamed namespace.
};

inline const TypeRecord* type_records = nullptr;

/// g++ spells an unnamed namespace `{anonymous}`, and clang `(anonymous namespace)`.
constexpr bool names_private_type(const char* name) {
    for (; *name; ++name) {
        if ((*name == '{' || *name == '(') && __builtin_strncmp(name + 1, "anonymous", 9) == 0) return true;
    }
    return false;
}

/// Two files may each have a type of one name in an unnamed namespace. Null for any other type.
template <class T>
constexpr const char* private_file() {
    constexpr bool is_private = names_private_type(__PRETTY_FUNCTION__);
    return is_private ? __BASE_FILE__ : nullptr;
}

/// Tells types apart within one build. Compilers spell types differently, so no file that outlives
/// the build may hold it.
template <class T>
constexpr uint64_t type_key() {
    const char* file = private_file<T>() ? private_file<T>() : "";
    return (hash_name(__PRETTY_FUNCTION__) ^ hash_name(file)) + sizeof(T);
}

template <class T, uint64_t Key>
struct TypeTag {
    static_assert(__is_trivially_copyable(T),
                  "Game state must be plain data, so that Rondo can keep it across reloads and rewind it. Use "
                  "rondo::Array, Pool, String or ArenaBlock in place of std::vector, std::string and the like.");

    static void construct(void* zeroed) {
        static_assert(__is_constructible(Box<T>) || NeedsBraces<T>,
                      "Game state needs a default value, for Rondo to start from and to migrate into. Give the type a "
                      "constructor with no arguments, or give the field that holds it an initialiser.");
        // Without braces, untouched capacity costs no pages.
        if constexpr (__is_constructible(Box<T>)) new (Place{zeroed}) Box<T>;
        if constexpr (NeedsBraces<T>) place_default(static_cast<T*>(zeroed));
    }

    TypeRecord record = {Key, construct, type_records, private_file<T>()};
    TypeTag() { type_records = &record; }
};

template <class T>
inline const TypeTag<T, type_key<T>()> type_tag;

/// Makes sure that the build describes `T`, and returns its key.
template <class T>
constexpr uint64_t describe() {
    static_cast<void>(&type_tag<T>);
    constexpr uint64_t key = type_key<T>();
    return key;
}

}  // namespace rondo::detail
