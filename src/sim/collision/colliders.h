// The colliders of a world as they are now, for the engine's other systems.
#pragma once

#include <rondo/collision_queries.h>

#include "layout/visit.h"
#include "sim/collision/shapes/convex.h"

namespace rondo {

struct Terrain;

/// Of `convex` and `terrain`, one is null. All of it is good for one call of a visitor.
struct PlacedCollider {
    Entity entity;
    const Collider& collider;
    const Convex* convex;
    const Terrain* terrain;
};

/// Visits those whose bounds touch these, by entity index, and never one that is ignored or cannot be placed.
/// The visitor may make queries, but must not change the world.
void visit_colliders(const World& world, const Bounds& bounds, bool is_2d, const CollisionFilter& filter,
                     Visitor<PlacedCollider> visit);

/// The same for one entity. Returns whether it was visited.
bool visit_collider(const World& world, Entity entity, Visitor<PlacedCollider> visit);

/// Whether their layers and masks let them meet.
constexpr bool can_meet(const Collider& a, const Collider& b) { return (a.layers & b.mask) && (b.layers & a.mask); }

}  // namespace rondo
