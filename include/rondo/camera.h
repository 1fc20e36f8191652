// Cameras. They are plain values: keep one in the game's struct, or make one in `draw`.
#pragma once

#include <rondo/matrix.h>

namespace rondo {

/// Looks along -Z at the XY plane.
struct Camera2D {
    Vec2 center = {};
    float height = 10;  ///< World units from the bottom of the view to its top.
    float rotation = 0;
};

struct Camera3D {
    Vec3 position = {0, 0, 10};
    Vec3 target = {};
    Vec3 up = {0, 1, 0};
    float field_of_view = pi / 3;  ///< From the bottom of the view to its top.
    float near_plane = 0.1f;
    float far_plane = 1000;
};

/// Between canvas units and the world. `size` is what `canvas_size` returns.
RONDO_API Vec2 canvas_to_world(const Camera2D& camera, Vec2 size, Vec2 point);
RONDO_API Vec2 world_to_canvas(const Camera2D& camera, Vec2 size, Vec2 point);

}  // namespace rondo
