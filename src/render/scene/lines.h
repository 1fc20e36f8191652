// Debug lines on the GPU.
#pragma once

#include "gpu/gpu.h"
#include "render/canvas.h"

namespace rondo {

struct LineDrawer {
    gpu::Buffer stream = {};
    gpu::Pipeline pipelines[2] = {};  ///< By whether they test depth.
};

bool start_line_drawer(LineDrawer& drawer, gpu::Device& device, Error& error);

/// `has_depth` is whether the pass holds the depth of this view's models.
void draw_view_lines(const LineDrawer& drawer, gpu::Device& device, const View& view, bool has_depth, Arena& work);

}  // namespace rondo
