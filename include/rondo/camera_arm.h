// Keeping a follow camera out of walls.
#pragma once

#include <rondo/camera.h>
#include <rondo/collision.h>

namespace rondo {

/// Holds a camera at as much of its distance as there is room for. Keep one beside the camera.
struct CameraArm {
    CollisionLayers mask = all_collision_layers;  ///< The solid colliders in these layers are in its way.
    float lag = 0.3f;                             ///< Of easing back out. It comes in at once.
    float margin = 0.05f;                         ///< Room to keep around the near plane.
    float extension = 1;                          ///< The part of its distance that the camera is at now.
};

/// `follow` for an entity, with no collider between it and the camera and none in the near plane. The entity's own
/// and its descendants' do not count. `size` is what `canvas_size` returns.
RONDO_API void follow(World& world, FollowCamera& camera, CameraArm& arm, Entity subject,
                      const CameraSteering& steering, Vec2 size);

}  // namespace rondo
