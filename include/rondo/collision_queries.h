// Questions about colliders. Each sees them as they are now, whatever has moved, come or gone in this tick.
#pragma once

#include <rondo/camera.h>
#include <rondo/collision.h>
#include <rondo/tile_map.h>

namespace rondo {

/// Which colliders a query sees.
struct CollisionFilter {
    CollisionLayers mask = all_collision_layers;  ///< Those in any of these layers.
    const char* tag = nullptr;                    ///< If there is one, only those whose entity has it.
    Entity ignore = {};                           ///< Not this one, nor its descendants.
    bool triggers = false;                        ///< Whether triggers count too.
};

/// It is false if nothing was hit.
struct CastHit {
    Entity entity = {};
    Vec3 point = {};
    Vec3 normal = {};        ///< Out of the surface that was hit.
    float distance = 0;      ///< How far the ray or the shape went.
    int map_layer = -1;      ///< If it hit tiles, the index of their layer.
    MapCellIndex cell = {};  ///< And the cell.

    constexpr explicit operator bool() const { return static_cast<bool>(entity); }
};

struct Overlap {
    Entity entity = {};
    Vec3 normal = {};  ///< The way to move the shape that was asked about out of it.
    float depth = 0;
    Vec3 point = {};
};

// Each gives the nearest hit, and of equally near ones the entity with the lowest index. What starts touching or inside
// a collider hits it at distance 0 if it heads deeper, and passes if it heads out or along the surface.

/// Against 3D colliders. The direction may have any length, and `distance` may be infinite.
RONDO_API CastHit cast_ray(const World& world, Ray ray, float distance, const CollisionFilter& filter = {});
RONDO_API CastHit cast_ray_2d(const World& world, Vec2 origin, Vec2 direction, float distance,
                              const CollisionFilter& filter = {});

/// Slides a convex shape, 2D or 3D, by `motion`.
RONDO_API CastHit cast_shape(const World& world, const CollisionShape& shape, const Transform& from, Vec3 motion,
                             const CollisionFilter& filter = {});

// Each gives all that it finds, by the index of the entity.

/// The colliders that a convex shape, 2D or 3D, would overlap.
RONDO_API Span<Overlap> find_overlaps(Scratch& scratch, const World& world, const CollisionShape& shape,
                                      const Transform& at, const CollisionFilter& filter = {});

/// The 3D colliders that the point is inside. A mesh is only a surface, so it is never one.
RONDO_API Span<Overlap> find_at_point(Scratch& scratch, const World& world, Vec3 point,
                                      const CollisionFilter& filter = {});
RONDO_API Span<Overlap> find_at_point_2d(Scratch& scratch, const World& world, Vec2 point,
                                         const CollisionFilter& filter = {});

}  // namespace rondo
