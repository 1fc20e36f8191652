// Layout tables for the engine's own types, which no game's debug information is sure to describe.
//
// A description names a type's parts, each after the description of its own type, and fails to compile if it leaves
// one out. Numbers, arrays, `Array`, `String` and the types at the end of this file are described already.
#pragma once

#include <rondo/array.h>
#include <rondo/components.h>

#include "layout/layout.h"

/// `RONDO_DESCRIBE_ENUM(Metal, Gold, Silver)`
#define RONDO_DESCRIBE_ENUM(Name, ...)                                                                \
    inline const Type& type_of(const Name*) {                                                         \
        using Owner = Name;                                                                           \
        [[maybe_unused]] const auto lists_all = [](Owner value) {                                     \
            switch (value) { RONDO_FOR_EACH(RONDO_CASE, __VA_ARGS__) break; }                         \
        };                                                                                            \
        static constexpr Enumerator all[] = {RONDO_FOR_EACH(RONDO_ENUMERATOR, __VA_ARGS__)};          \
        static const Type type = enum_type("rondo::" #Name, type_of<__underlying_type(Name)>(), all); \
        return type;                                                                                  \
    }

/// `RONDO_DESCRIBE_STRUCT(Stop, place, wait)`
#define RONDO_DESCRIBE_STRUCT(Name, ...)                                                                            \
    inline const Type& type_of(const Name*) {                                                                       \
        using Owner = Name;                                                                                         \
        [[maybe_unused]] const auto lists_all = [](Owner& whole) { [[maybe_unused]] auto& [__VA_ARGS__] = whole; }; \
        static const Field all[] = {RONDO_FOR_EACH(RONDO_FIELD, __VA_ARGS__)};                                      \
        static const Type described = struct_type("rondo::" #Name, sizeof(Name), all);                              \
        return described;                                                                                           \
    }

/// The same for a component, in one source file. It also needs its line in engine_types.cpp.
#define RONDO_DESCRIBE_COMPONENT(Name, ...)        \
    RONDO_DESCRIBE_STRUCT(Name, __VA_ARGS__)       \
    template const Type& component_layout<Name>(); \
    template void construct_component<Name>(void*);

#define RONDO_CASE(name) case Owner::name:
#define RONDO_ENUMERATOR(name) {#name, static_cast<uint64_t>(Owner::name)},
#define RONDO_FIELD(name) {#name, &type_of<decltype(Owner::name)>(), offsetof(Owner, name)},

// The preprocessor takes one more item each time that it scans the text, and it is made to scan it over 64 times.
#define RONDO_FOR_EACH(macro, ...) RONDO_SCAN_64(RONDO_NEXT(macro, __VA_ARGS__))
#define RONDO_NEXT(macro, first, ...) macro(first) __VA_OPT__(RONDO_NEXT_LATER RONDO_PARENTHESES(macro, __VA_ARGS__))
#define RONDO_NEXT_LATER() RONDO_NEXT
#define RONDO_PARENTHESES ()
#define RONDO_SCAN_64(...) RONDO_SCAN_16(RONDO_SCAN_16(RONDO_SCAN_16(RONDO_SCAN_16(__VA_ARGS__))))
#define RONDO_SCAN_16(...) RONDO_SCAN_4(RONDO_SCAN_4(RONDO_SCAN_4(RONDO_SCAN_4(__VA_ARGS__))))
#define RONDO_SCAN_4(...) RONDO_SCAN(RONDO_SCAN(RONDO_SCAN(RONDO_SCAN(__VA_ARGS__))))
#define RONDO_SCAN(...) __VA_ARGS__

namespace rondo {

Type enum_type(const char* name, const Type& underlying, Span<const Enumerator> enumerators);
Type struct_type(const char* name, size_t size, Span<const Field> fields);
Type container_type(TypeKind kind, size_t size, const Type& element, int capacity, size_t items_offset);
Type with_key(Type type, uint64_t key);
/// It goes by its name without `rondo::`.
Type component_type(Type type, uint64_t key);

// Each gives the layout of the type that its argument would point to.

const Type& type_of(const bool*);
const Type& type_of(const char*);
const Type& type_of(const int8_t*);
const Type& type_of(const uint8_t*);
const Type& type_of(const int16_t*);
const Type& type_of(const uint16_t*);
const Type& type_of(const int*);
const Type& type_of(const uint32_t*);
const Type& type_of(const int64_t*);
const Type& type_of(const uint64_t*);
const Type& type_of(const float*);
const Type& type_of(const double*);

template <class T>
const Type& type_of();

template <class T, int N>
const Type& type_of(const T (*)[N]) {
    static const Type type = container_type(TypeKind::PlainArray, sizeof(T[N]), type_of<T>(), N, 0);
    return type;
}

template <int N>
const Type& type_of(const String<N>*) {
    static const Type type =
        container_type(TypeKind::String, sizeof(String<N>), type_of<char>(), N, offsetof(String<N>, text));
    return type;
}

template <class T, int N>
const Type& type_of(const Array<T, N>*) {
    using Whole = Array<T, N>;
    // The key finds the default that a new element takes.
    static const Type element = with_key(type_of<T>(), detail::describe<T>());
    static const Type type = container_type(TypeKind::Array, sizeof(Whole), element, N, offsetof(Whole, items));
    return type;
}

template <class T>
const Type& type_of() {
    return type_of(static_cast<const T*>(nullptr));
}

template <class T>
const Type& component_layout() {
    static_assert(detail::engine_component_key<T> != 0, "put RONDO_ENGINE_COMPONENT after the struct");
    static const Type type = component_type(type_of<T>(), detail::engine_component_key<T>);
    return type;
}

template <class T>
void construct_component(void* place) {
    static_assert(__is_trivially_copyable(T), "a component is plain data");
    detail::place_default(static_cast<T*>(place));
}

RONDO_DESCRIBE_STRUCT(Vec2, x, y)
RONDO_DESCRIBE_STRUCT(Vec3, x, y, z)
RONDO_DESCRIBE_STRUCT(Vec4, x, y, z, w)
RONDO_DESCRIBE_STRUCT(Quat, x, y, z, w)
RONDO_DESCRIBE_STRUCT(Color, r, g, b, a)
RONDO_DESCRIBE_STRUCT(Transform, position, scale, rotation)
RONDO_DESCRIBE_STRUCT(Entity, index, generation)
RONDO_DESCRIBE_STRUCT(ImageRegion, x, y, width, height)
RONDO_DESCRIBE_STRUCT(Image, id)
RONDO_DESCRIBE_STRUCT(Model, id)
RONDO_DESCRIBE_STRUCT(Sound, id)
RONDO_DESCRIBE_STRUCT(Font, id)
RONDO_DESCRIBE_STRUCT(TileMap, id)
RONDO_DESCRIBE_STRUCT(SpriteSheet, id)
RONDO_DESCRIBE_STRUCT(Shader, id)

}  // namespace rondo
