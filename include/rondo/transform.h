// Where entities are. One that moves in a tick is drawn on its way from where it was before that tick.
#pragma once

#include <rondo/entity.h>
#include <rondo/matrix.h>

namespace rondo {

// These are relative to the entity's parent, if it has one.

RONDO_API Vec3 position_of(const World& world, Entity entity);
RONDO_API Vec3 scale_of(const World& world, Entity entity);
RONDO_API Quat rotation_of(const World& world, Entity entity);
RONDO_API Transform transform_of(const World& world, Entity entity);

RONDO_API void set_position(World& world, Entity entity, Vec3 position);
RONDO_API void set_scale(World& world, Entity entity, Vec3 scale);
RONDO_API void set_rotation(World& world, Entity entity, Quat rotation);
RONDO_API void set_transform(World& world, Entity entity, const Transform& transform);
RONDO_API void move_by(World& world, Entity entity, Vec3 offset);

/// Turns it toward `rotation_facing(direction)`, by at most `max_angle`. With no level direction it stays as it is:
///
///     turn_toward(world, hero, velocity, 10 * tick_seconds(world));
RONDO_API void turn_toward(World& world, Entity entity, Vec3 direction, float max_angle = pi);

/// Sets the position, and draws the entity where this tick leaves it, with no motion on the way.
RONDO_API void teleport(World& world, Entity entity, Vec3 position);

// These are in the world's space, and are right at once after the entity or an ancestor has moved.

RONDO_API Vec3 world_position(const World& world, Entity entity);
RONDO_API void set_world_position(World& world, Entity entity, Vec3 position);
RONDO_API Mat4 world_matrix(const World& world, Entity entity);
/// A turned child of an unevenly scaled parent is skewed, which only `world_matrix` can say.
RONDO_API Transform world_transform(const World& world, Entity entity);

/// For `draw`: its `world_transform` between the last two ticks, at the frame's `tick_fraction`.
RONDO_API Transform interpolated_transform(const World& world, Entity entity, float fraction);

/// A box along the axes, by two of its corners.
struct Bounds {
    Vec3 low = {};
    Vec3 high = {};

    constexpr bool operator==(const Bounds&) const = default;
};

/// Of its vertices at rest, in its own space. Like any question about an asset, it waits for it.
RONDO_API Bounds model_bounds(Model model);

/// In the world's space, around the `model_bounds` of it and of all its descendants, shown or not. If none has a
/// model, it is the point where the entity is.
RONDO_API Bounds entity_bounds(const World& world, Entity entity);

}  // namespace rondo
