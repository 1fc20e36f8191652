// The half of drawing that collects a frame in memory. It never touches the GPU: a headless run needs
// no driver, and a crash in the game's `draw` cannot be inside one.
#pragma once

#include <rondo/core.h>

namespace rondo {

/// `draw_memory` is the most that one frame may collect, the setting `memory.draw_mb`.
Canvas* create_canvas(size_t draw_memory);
void destroy_canvas(Canvas* canvas);

struct FrameDesc {
    int width = 1280;  ///< Of the back buffer, in pixels.
    int height = 720;
    float canvas_height = 720;  ///< The same height in canvas units.
    float tick_fraction = 1;
    /// Optional. The first view is through its camera, and its entities are read when the frame is rendered.
    const World* world = nullptr;
};

/// Forgets the frame before, whether it was rendered, not rendered, or abandoned by a jump out of `draw`.
void begin_frame(Canvas& canvas, const FrameDesc& desc);

/// Ends the render target that the game has left open, if any.
void return_to_screen(Canvas& canvas);

}  // namespace rondo
