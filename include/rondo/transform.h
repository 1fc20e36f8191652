// Where entities are. One that moves in a tick is drawn on its way from where it was before that tick.
#pragma once

#include <rondo/entity.h>
#include <rondo/matrix.h>

namespace rondo {

/// Scales, then rotates, then moves.
struct Transform {
    Vec3 position = {};
    Vec3 scale = {1, 1, 1};
    Quat rotation = {};

    constexpr bool operator==(const Transform&) const = default;
};

// These are relative to the entity's parent, if it has one.

Vec3 position_of(const World& world, Entity entity);
Vec3 scale_of(const World& world, Entity entity);
Quat rotation_of(const World& world, Entity entity);
Transform transform_of(const World& world, Entity entity);

void set_position(World& world, Entity entity, Vec3 position);
void set_scale(World& world, Entity entity, Vec3 scale);
void set_rotation(World& world, Entity entity, Quat rotation);
void set_transform(World& world, Entity entity, const Transform& transform);
void move_by(World& world, Entity entity, Vec3 offset);

/// Sets the position, and draws the entity where this tick leaves it, with no motion on the way.
void teleport(World& world, Entity entity, Vec3 position);

// These are in the world's space, and are right at once after the entity or an ancestor has moved.

Vec3 world_position(const World& world, Entity entity);
void set_world_position(World& world, Entity entity, Vec3 position);
Mat4 world_matrix(const World& world, Entity entity);
/// A turned child of an unevenly scaled parent is skewed, which only `world_matrix` can say.
Transform world_transform(const World& world, Entity entity);

/// For `draw`: its `world_transform` between the last two ticks, at the frame's `tick_fraction`.
Transform interpolated_transform(const World& world, Entity entity, float fraction);

}  // namespace rondo
