// The world's camera, as the last two ticks left it.
#pragma once

#include <rondo/world_camera.h>

#include "base/hash.h"

namespace rondo {

struct Shake {
    ShakeDesc desc = {.seconds = 0};
    int64_t start = 0;  ///< In unpaused ticks.
    uint32_t seed = 0;
};

struct WorldCamera {
    bool is_set = false;
    bool is_3d = false;
    bool is_cut = false;  ///< In this tick.
    Camera2D current_2d;
    Camera2D previous_2d;
    Camera3D current_3d;
    Camera3D previous_3d;
    Shake shakes[8];
    uint32_t shake_count = 0;  ///< Of all that there have been.
    int pixels_per_unit = 16;
};

void begin_camera_tick(WorldCamera& camera);

/// Mixes in nothing until a camera has been set or shaken.
void hash_camera(Hasher& hasher, const WorldCamera& camera);

}  // namespace rondo
