// The world's camera, as the last two ticks left it.
#pragma once

#include <rondo/world_camera.h>

#include "base/hash.h"

namespace rondo {

struct WorldCamera {
    bool is_set = false;
    bool is_3d = false;
    bool is_cut = false;  ///< In this tick.
    Camera2D current_2d;
    Camera2D previous_2d;
    Camera3D current_3d;
    Camera3D previous_3d;
};

void begin_camera_tick(WorldCamera& camera);

/// Mixes in nothing until a camera has been set.
void hash_camera(Hasher& hasher, const WorldCamera& camera);

}  // namespace rondo
