// How two bodies overlap, and what is done about it.
#pragma once

#include "sim/collision/bodies.h"

namespace rondo {

/// Whether either would be moved if they overlapped.
constexpr bool do_kinds_push(ColliderKind a, ColliderKind b) {
    return (is_movable(a) || is_movable(b)) && a != ColliderKind::Trigger && b != ColliderKind::Trigger;
}

/// The way out for the body at `index`. It heeds one-way colliders, and where one would push the other it takes the
/// trace of overlap that rounding leaves for none.
bool meet(const World& world, const Bodies& bodies, int index, int other, Penetration& result);

/// The way back for a body whose centre has come into or through the other by `motion`, where the shortest way out
/// might be the far side.
bool find_way_back(const World& world, const Bodies& bodies, int index, int other, Vec3 motion, Penetration& result);

/// Moves the entities of these contacts apart, and those that they run into on the way.
void push_apart(World& world, Bodies& bodies, Span<const Contact> contacts);

}  // namespace rondo
