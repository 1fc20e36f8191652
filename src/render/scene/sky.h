// The sky behind a 3D view.
#pragma once

#include "gpu/gpu.h"
#include "render/canvas.h"

namespace rondo {

gpu::Pipeline create_sky_pipeline(gpu::Device& device, Error& error);

/// It fills only what no opaque mesh has covered, so drawing it after those spares pixels.
void draw_view_sky(gpu::Device& device, gpu::Pipeline pipeline, const View& view);

}  // namespace rondo
