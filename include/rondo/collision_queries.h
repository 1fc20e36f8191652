// Questions about colliders. Each sees them as they are now, whatever has moved, come or gone in this tick.
#pragma once

#include <rondo/camera.h>
#include <rondo/collision.h>

namespace rondo {

/// Which colliders a query sees.
struct CollisionFilter {
    CollisionLayers mask = all_collision_layers;  ///< Those in any of these layers.
    const char* tag = nullptr;                    ///< If there is one, only those whose entity has it.
    Entity ignore = {};                           ///< Not this one, nor its descendants.
    bool triggers = false;                        ///< Whether triggers count too.
};

/// It is false if nothing was hit.
struct Hit {
    Entity entity = {};
    Vec3 point = {};
    Vec3 normal = {};    ///< Out of the surface that was hit.
    float distance = 0;  ///< How far the ray or the shape went.

    constexpr explicit operator bool() const { return static_cast<bool>(entity); }
};

struct Overlap {
    Entity entity = {};
    Vec3 normal = {};  ///< The way to move the shape that was asked about out of it.
    float depth = 0;
    Vec3 point = {};
};

}  // namespace rondo
