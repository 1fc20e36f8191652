// The camera through which each frame starts. Like an entity, it is drawn on its way between two ticks.
#pragma once

#include <rondo/camera.h>

namespace rondo {

/// The first camera, and a change between 2D, orthographic and perspective, are cuts.
RONDO_API void set_camera(World& world, const Camera2D& camera);
RONDO_API void set_camera(World& world, const Camera3D& camera);

/// Shows the camera where this tick leaves it, with no motion on the way.
RONDO_API void cut_camera(World& world);

RONDO_API bool has_camera_3d(const World& world);

/// The last one of its kind that was set, or the default. In `draw`, pass the frame's `tick_fraction`.
RONDO_API Camera2D camera_2d(const World& world, float fraction = 1);
RONDO_API Camera3D camera_3d(const World& world, float fraction = 1);

}  // namespace rondo
