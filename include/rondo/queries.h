// Going through the entities that have some components, a tag, or both.
//
// A loop may spawn, despawn, add and remove as it goes. It never meets an entity that was spawned after it
// began. Its order is the same in every run, but may change from one tick to the next.
#pragma once

#include <rondo/components.h>

namespace rondo {

/// Entities whose transforms and components lie side by side. It is good for one call of the loop's body.
struct EntityBatch {
    int count = 0;
    Span<const Entity> entities = {};
    Span<const Vec3> positions = {};  ///< Like the scales and rotations, relative to each one's parent.
    Span<const Vec3> scales = {};
    Span<const Quat> rotations = {};
};

namespace detail {

struct QueryTerm {
    uint64_t key = 0;
    bool writes = false;
    int column = 0;
    void* values = nullptr;  ///< Those of the batch.
};

struct Query {
    Span<QueryTerm> terms = {};  ///< The last is the tag's.
    int next_row = 0;
    uint32_t last_generation = 0;
    const uint32_t* removals = nullptr;  ///< Changes when an entity may have left the batch.
    EntityBatch batch = {};
};

RONDO_API void open_query(const World& world, Query& query, const char* tag);
RONDO_API bool next_batch(const World& world, Query& query);
RONDO_API void close_query(const World& world);
RONDO_API Span<Entity> collect_query(Scratch& scratch, const World& world, Query& query);

RONDO_API Vec3* edit_batch_positions(World& world, const EntityBatch& batch);
RONDO_API Vec3* edit_batch_scales(World& world, const EntityBatch& batch);
RONDO_API Quat* edit_batch_rotations(World& world, const EntityBatch& batch);
RONDO_API void move_batch(World& world, const EntityBatch& batch, const Vec3* velocities, size_t stride, float seconds);

template <class... Types>
struct Loop {
    const World& world;
    QueryTerm terms[sizeof...(Types) + 1] = {{component_key<Types>(), Access<Types>::writes}...};
    Query query = {terms};

    Loop(const World& of, const char* tag) : world(of) { open_query(world, query, tag); }
    Loop(const Loop&) = delete;
    ~Loop() { close_query(world); }

    template <class T>
    T* values() const {
        int place = 0;
        static_cast<void>(((!__is_same(T, Types) && ++place) && ...));
        return static_cast<T*>(terms[place].values);
    }
};

template <class... Types, class Body>
void loop_over_entities(const World& world, const char* tag, Body& body) {
    Loop<Types...> loop(world, tag);
    Query& query = loop.query;
    while (next_batch(world, query)) {
        const uint32_t removals = *query.removals;
        int done = 0;
        for (; done < query.batch.count && *query.removals == removals; ++done) {
            body(Entity{query.batch.entities.items[done]}, loop.template values<Types>()[done]...);
        }
        query.next_row -= query.batch.count - done;
    }
}

template <class... Types, class Body>
void loop_over_batches(const World& world, const char* tag, Body& body) {
    Loop<Types...> loop(world, tag);
    while (next_batch(world, loop.query)) {
        // With one count for all, the compiler can drop the checks of indices.
        const EntityBatch& found = loop.query.batch;
        const int count = found.count;
        const EntityBatch batch = {count,
                                   {found.entities.items, count},
                                   {found.positions.items, count},
                                   {found.scales.items, count},
                                   {found.rotations.items, count}};
        body(batch, Span<Types>(loop.template values<Types>(), count)...);
    }
}

}  // namespace detail

/// Calls `body` for each entity that has all of `Types`, and the tag if there is one:
///
///     each_entity<Health, const Poison>(world, [&](Entity entity, Health& health, const Poison& poison) { ... });
template <class... Types, class Body>
void each_entity(World& world, const char* tag, Body body) {
    detail::loop_over_entities<Types...>(world, tag, body);
}

template <class... Types, class Body>
void each_entity(const World& world, const char* tag, Body body) {
    detail::loop_over_entities<const Types...>(world, tag, body);
}

template <class... Types, class AnyWorld, class Body>
void each_entity(AnyWorld& world, Body body) {
    each_entity<Types...>(world, nullptr, body);
}

/// The same, a batch at a time, which is faster. An entity that is despawned stays in the batch at hand.
///
///     each_batch<const Velocity>(world, [&](const EntityBatch& batch, Span<const Velocity> velocities) { ... });
template <class... Types, class Body>
void each_batch(World& world, const char* tag, Body body) {
    detail::loop_over_batches<Types...>(world, tag, body);
}

template <class... Types, class Body>
void each_batch(const World& world, const char* tag, Body body) {
    detail::loop_over_batches<const Types...>(world, tag, body);
}

template <class... Types, class AnyWorld, class Body>
void each_batch(AnyWorld& world, Body body) {
    each_batch<Types...>(world, nullptr, body);
}

/// Each counts the whole batch as moved, and gives its values to write.
inline Span<Vec3> edit_positions(World& world, const EntityBatch& batch) {
    return {detail::edit_batch_positions(world, EntityBatch{batch}), batch.count};
}
inline Span<Vec3> edit_scales(World& world, const EntityBatch& batch) {
    return {detail::edit_batch_scales(world, EntityBatch{batch}), batch.count};
}
inline Span<Quat> edit_rotations(World& world, const EntityBatch& batch) {
    return {detail::edit_batch_rotations(world, EntityBatch{batch}), batch.count};
}

/// Adds a field of each one's component, times `seconds`, to its position. It is the fastest way to move many:
///
///     move_by(world, batch, velocities, &Velocity::value, tick_seconds(world));
template <class T, class Owner>
void move_by(World& world, const EntityBatch& batch, Span<T> components, Vec3 Owner::*velocity, float seconds) {
    detail::check_index(batch.count - 1, components.count);
    detail::move_batch(world, batch, &(components.items->*velocity), sizeof(T), seconds);
}

/// A list of the entities that `each_entity` would meet. Nothing that happens later changes it.
template <class... Types>
Span<Entity> find_entities(Scratch& scratch, const World& world, const char* tag = nullptr) {
    detail::Loop<const Types...> loop(world, tag);
    return detail::collect_query(scratch, world, loop.query);
}

}  // namespace rondo
