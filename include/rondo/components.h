// Components: any plain struct, at most one of each type on an entity. A type needs no registration.
//
// Nothing moves during a tick, so a reference to a component is good until that component is removed,
// its entity is despawned, or the tick or draw returns.
#pragma once

#include <rondo/entity.h>

/// Marks a struct of `namespace rondo`, from within it, as one of the engine's own components. It is not for games.
#define RONDO_ENGINE_COMPONENT(Name) \
    template <>                      \
    inline constexpr uint64_t detail::engine_component_key<Name> = detail::hash_name(#Name)

namespace rondo {

namespace detail {

/// Its being described tells the engine that `T` is a component.
template <class T>
struct Component {
    T value;
};

/// For each of the engine's own components, the `hash_name` of its name.
template <class T>
inline constexpr uint64_t engine_component_key = 0;

template <class T>
struct Access {
    using Plain = T;
    static constexpr bool writes = true;
};

template <class T>
struct Access<const T> {
    using Plain = T;
    static constexpr bool writes = false;
};

template <class T>
constexpr uint64_t component_key() {
    using Plain = typename Access<T>::Plain;
    if constexpr (engine_component_key<Plain> != 0) {
        return engine_component_key<Plain>;
    } else {
        describe<Component<Plain>>();
        return describe<Plain>();
    }
}

/// Returns the place of the value, which is uninitialised if the entity lacked the component.
RONDO_API void* add_keyed_component(World& world, Entity entity, uint64_t key);
RONDO_API bool remove_keyed_component(World& world, Entity entity, uint64_t key);
RONDO_API void* find_keyed_component(const World& world, Entity entity, uint64_t key, bool writes);
RONDO_API void* require_keyed_component(const World& world, Entity entity, uint64_t key, bool writes);
RONDO_API int count_keyed_components(const World& world, uint64_t key);

}  // namespace detail

/// Replaces the one that the entity has, if any.
template <class T>
T& add_component(World& world, Entity entity, const T& value) {
    return *new (detail::Place{detail::add_keyed_component(world, entity, detail::component_key<T>())}) T(value);
}

/// Adds a default one.
template <class T>
T& add_component(World& world, Entity entity) {
    return detail::place_default(
        static_cast<T*>(detail::add_keyed_component(world, entity, detail::component_key<T>())));
}

/// Returns whether the entity had one.
template <class T>
bool remove_component(World& world, Entity entity) {
    return detail::remove_keyed_component(world, entity, detail::component_key<T>());
}

/// Null if the entity has none, or if the handle is null or stale. Ask for a `const T` to only read.
template <class T>
T* get_component(World& world, Entity entity) {
    return static_cast<T*>(
        detail::find_keyed_component(world, entity, detail::component_key<T>(), detail::Access<T>::writes));
}

template <class T>
const T* get_component(const World& world, Entity entity) {
    return static_cast<const T*>(detail::find_keyed_component(world, entity, detail::component_key<T>(), false));
}

/// Where `get_component` gives null, this stops the game.
template <class T>
T& component_of(World& world, Entity entity) {
    return *static_cast<T*>(
        detail::require_keyed_component(world, entity, detail::component_key<T>(), detail::Access<T>::writes));
}

template <class T>
const T& component_of(const World& world, Entity entity) {
    return *static_cast<const T*>(detail::require_keyed_component(world, entity, detail::component_key<T>(), false));
}

/// False for a null or stale handle.
template <class T>
bool has_component(const World& world, Entity entity) {
    return get_component<T>(world, entity) != nullptr;
}

/// How many entities have one.
template <class T>
int component_count(const World& world) {
    return detail::count_keyed_components(world, detail::component_key<T>());
}

}  // namespace rondo
