// The window. A game asks for a change in a tick, and the engine makes it before the next frame.
#pragma once

#include <rondo/core.h>

namespace rondo {

RONDO_API void set_fullscreen(World& world, bool fullscreen);
RONDO_API bool is_fullscreen(const World& world);

RONDO_API void set_vsync(World& world, bool vsync);
RONDO_API bool has_vsync(const World& world);

/// At most this many frames a second; 0 for no cap. Ticks keep their own rate.
RONDO_API void set_frame_cap(World& world, int frames_per_second);
RONDO_API int frame_cap(const World& world);

/// The size when not fullscreen, before the display's scale is applied.
RONDO_API void set_window_size(World& world, int width, int height);

}  // namespace rondo
