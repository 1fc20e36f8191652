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

/// The last one of its kind that was set, or the default.
RONDO_API Camera2D camera_2d(const World& world);
RONDO_API Camera3D camera_3d(const World& world);

/// For `draw`: the camera as a frame shows it at its `tick_fraction`, between the ticks and with any shake.
RONDO_API Camera2D camera_2d(const World& world, float fraction);
RONDO_API Camera3D camera_3d(const World& world, float fraction);

struct ShakeDesc {
    float strength = 0.02f;  ///< How far the picture moves at first, in heights of the view.
    float seconds = 0.4f;    ///< Of game time, in which it dies away.
    float frequency = 15;    ///< Swings a second.
    float angle = 0;         ///< How far the picture turns at first.
    Vec2 axes = {1, 1};      ///< Scales the motion across and up: `{0, 1}` is a landing.
};

/// Shakes add up. They are in the picture alone: no tick reads them, and they take no random numbers.
RONDO_API void shake_camera(World& world, const ShakeDesc& desc = {});
RONDO_API void stop_shaking(World& world);

/// The world's camera shakes by itself. These are for another, in `draw`.
RONDO_API Camera2D shaken(const World& world, const Camera2D& camera, float fraction);
RONDO_API Camera3D shaken(const World& world, const Camera3D& camera, float fraction);

/// How many pixels of a sprite or a tile map make one unit of the world: 16 unless `rondo.toml` says otherwise.
RONDO_API float pixels_per_unit(const World& world);

}  // namespace rondo
