// Characters that walk, jump and slide through a world of colliders, in 2D and 3D alike.
#pragma once

#include <rondo/collision.h>

namespace rondo {

/// It is false if there is none.
struct MoverContact {
    Entity entity = {};
    Vec3 normal = {};  ///< Out of the surface, toward the mover.
    Vec3 point = {};

    constexpr explicit operator bool() const { return static_cast<bool>(entity); }
};

/// Its entity needs a `Collider` of a convex shape. Angles are in radians.
struct Mover {
    Vec3 up = {0, 1, 0};               ///< Zero for a game seen from above: then there are only walls.
    float max_slope = to_radians(50);  ///< Of ground. What is steeper is a wall.
    float step_height = 0.3f;          ///< It walks onto what is no higher.
    float snap_distance = 0.3f;        ///< It stays on ground that drops by no more.
    float skin = 0.005f;               ///< The gap that it keeps from everything.
    bool pushes = true;                ///< Whether it moves pushable colliders that are in its way.
    bool rides = true;                 ///< Whether its ground takes it along.
    bool turns_with_ground = true;     ///< About `up`, when it rides.

    // The engine writes these, in each move and after each tick.

    Vec3 velocity = {};  ///< What the last move returned.
    MoverContact ground = {};
    MoverContact wall = {};  ///< Of several, the one that it heads into most.
    MoverContact ceiling = {};
    Vec3 ground_velocity = {};  ///< How fast its ground took it along in the last tick.
    Entity crusher = {};        ///< What it is inside, while there is no room to get out.
};
RONDO_ENGINE_COMPONENT(Mover);

/// Moves the entity for one tick, along whatever is in its way, and returns what is left of the velocity: none into
/// a wall, a ceiling or the ground. Any velocity along `up` leaves the ground. It adds a `Mover` if there is none.
///
///     Vec3 velocity = {run * 6, mover.velocity.y - 30 * tick_seconds(world), 0};
///     if (mover.ground && jump) velocity.y = 12;
///     move_and_slide(world, hero, velocity);
RONDO_API Vec3 move_and_slide(World& world, Entity entity, Vec3 velocity);

/// Lets it fall through the one-way platform or tile that it stands on. Returns false if it stands on none.
RONDO_API bool drop_through(World& world, Entity entity);

}  // namespace rondo
