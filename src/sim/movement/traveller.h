// A shape on its way through the colliders around it.
//
// It keeps a gap, its skin, from everything. While it slides along a surface it therefore passes over the seams in
// it, and rounding never puts it inside. All places are measured from where it started, so that a move is as exact
// far from the world's origin as near it.
#pragma once

#include <rondo/mover.h>

#include "sim/collision/colliders.h"
#include "sim/collision/terrain/terrain.h"
#include "sim/movement/planes.h"

namespace rondo {

/// A convex collider, or one piece of a mesh or a map.
struct Obstacle {
    Convex convex;
    Bounds bounds = {};
    Entity entity = {};
    PieceName piece = {};
    Vec3 outside = {};  ///< For an edge of a map: toward its open side.
    ColliderKind kind = ColliderKind::Static;
    bool one_way = false;
};

/// Whether it pushes a mover, rather than the other way round or half each.
constexpr bool is_firm(ColliderKind kind) { return kind >= ColliderKind::Kinematic; }

/// A straight part of a mover's way, in the world.
struct Stride {
    Vec3 from = {};
    Vec3 to = {};
};
using Strides = Array<Stride, 12>;

struct Traveller {
    const World& world;
    Scratch scratch = {};
    Entity entity = {};
    CollisionLayers layers = all_collision_layers;
    CollisionLayers mask = all_collision_layers;
    bool is_camera = false;  ///< Then masks of others do not count, and one-way colliders are solid from every side.
    Convex shape = {};
    Vec3 origin = {};  ///< In the world.
    Vec3 at = {};

    Vec3 up = {};
    float min_flatness = 1;  ///< The cosine of the steepest ground.
    float step_height = 0;
    float snap_distance = 0;
    float skin = 0;

    MoverContact ground = {};
    Entity dropped = {};         ///< The one-way platform that it is leaving downward.
    Strides* strides = nullptr;  ///< Where to note its way, if anywhere.

    Span<Obstacle> obstacles = {};  ///< All within `known`, by entity and piece.
    int capacity = 0;
    bool is_known = false;
    bool is_near_map = false;
    Bounds known = {};
};

/// False if the entity has no convex collider that can be placed. Settings out of range are brought into it.
bool place_traveller(Traveller& body, Entity entity, const Mover& mover);

/// `skin`, or more where the world's numbers are too coarse for it.
float skin_at(Vec3 place, float skin);

/// Writes where it has got to into the world.
void commit_traveller(World& world, const Traveller& body);

/// Moves it with no questions, and notes the way.
void advance(Traveller& body, Vec3 offset);

inline Convex shape_of(const Traveller& body) { return moved(body.shape, body.at); }
inline bool is_walkable(const Traveller& body, Vec3 normal) { return dot(normal, body.up) >= body.min_flatness; }
inline bool is_ceiling(const Traveller& body, Vec3 normal) { return is_walkable(body, -normal); }
inline Vec3 in_its_space(const Traveller& body, Vec3 v) { return {v.x, v.y, is_2d(body.shape.kind) ? 0 : v.z}; }

inline Bounds widened(const Bounds& bounds, float margin) {
    return {bounds.low - Vec3{margin, margin, margin}, bounds.high + Vec3{margin, margin, margin}};
}

/// Around all that the bounds cover on their way from one offset to another.
inline Bounds swept(const Bounds& bounds, Vec3 from, Vec3 to) {
    return {bounds.low + min(from, to), bounds.high + max(from, to)};
}

/// The colliders near the bounds that the body can meet, with triggers or without.
void visit_neighbours(const Traveller& body, const Bounds& bounds, bool triggers, Visitor<PlacedCollider> visit);

/// The visitor must not ask about other obstacles.
void visit_obstacles(Traveller& body, const Bounds& bounds, Visitor<Obstacle> visit);

/// How far a point in the world goes if it is fixed to something that moves from one pose to another.
Vec3 drift_of(Vec3 point, const Transform& from, const Transform& to);

/// How far the part of an entity that is now at the body has come in this tick.
Vec3 drift_in_tick(const Traveller& body, Entity entity);

// cast.cpp

/// Which surfaces stop a cast.
struct CastRule {
    Entity passes = {};
    bool firm_only = false;
    bool still_only = false;
    bool walkable_only = false;
    bool passes_one_way = false;
};

/// It is false if the way is clear.
struct Blow {
    Entity entity = {};
    Vec3 normal = {};
    Vec3 point = {};
    float distance = 0;  ///< To where the shapes would touch.
    float room = 0;      ///< To where the gap is a skin wide, which is behind if it is narrower already.
    Vec3 travel = {};    ///< What the body may go of the motion: all of it if the way is clear.
    ColliderKind kind = ColliderKind::Static;
    bool one_way = false;

    explicit operator bool() const { return static_cast<bool>(entity); }
};

Blow cast(Traveller& body, Vec3 motion, const CastRule& rule = {});

/// The nearest surface along a ray.
bool probe(Traveller& body, Vec3 from, Vec3 direction, float reach, SurfaceHit& hit);

/// Whether a one-way surface with this normal holds what meets it.
constexpr bool is_from_above(Vec3 normal) { return normal.y > 0.5f; }

}  // namespace rondo
