// All that a run depends on besides its code, its content and its input.
#pragma once

#include <rondo/vector.h>

namespace rondo {

struct StartConditions {
    uint64_t seed = 1;
    int tick_rate = 60;
    Vec2 canvas_size = {1280, 720};
    bool fullscreen = false;
    bool vsync = true;
    int frame_cap = 0;
    int pixels_per_unit = 16;
};

}  // namespace rondo
