// Sprites, shapes and text on the GPU.
#pragma once

#include "render/textures.h"

namespace rondo {

struct QuadDrawer {
    gpu::Buffer stream = {};
    gpu::Pipeline pipelines[2][2] = {};  ///< By whether they cut edges, and whether they test depth.
    int uploaded = 0;                    ///< Quads of this frame.
};

/// Quads that one call draws.
struct QuadBatch {
    int first = 0;  ///< In the stream.
    int count = 0;
    TextureId texture = 0;
    uint32_t needs = 0;
    Image image = {};
};

bool start_quad_drawer(QuadDrawer& drawer, gpu::Device& device, Error& error);

/// Makes room for all quads of a frame, whose lanes must be closed.
void begin_quads(QuadDrawer& drawer, gpu::Device& device, const Canvas& canvas);

/// Uploads a view's quads in the order of drawing.
Span<const QuadBatch> batch_quads(QuadDrawer& drawer, gpu::Device& device, const View& view, Arena& work);

void draw_quads(const QuadDrawer& drawer, gpu::Device& device, Textures& textures, const View& view,
                Span<const QuadBatch> batches, bool tests_depth);

}  // namespace rondo
