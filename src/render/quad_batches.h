// Sprites, shapes and text on the GPU.
#pragma once

#include "render/textures.h"

namespace rondo {

/// From the cheapest up. Each draws all that those before it do. shaders/quad.glsl has the same list.
enum class QuadShader { Plain, Bounded, Edged, Slanted };

inline constexpr int quad_shader_count = 4;
inline constexpr int blend_count = static_cast<int>(gpu::Blend::Subpixel) + 1;

struct QuadDrawer {
    gpu::Buffer stream = {};
    gpu::Pipeline pipelines[quad_shader_count][blend_count][2] = {};  ///< Lastly by whether they test depth.
    int uploaded = 0;                                                 ///< Quads of this frame.
};

/// Quads that one call draws, or else one `LayerDraw`.
struct QuadBatch {
    int first = 0;  ///< In the stream.
    int count = 0;
    TextureId texture = 0;
    uint32_t needs = 0;
    Image image = {};
    const Brush* brush = &plain_brush;
    Color color = {};  ///< Of all its quads, if they need subpixels.
    const LayerDraw* other = nullptr;
};

/// What a view's layers are drawn with, inside a pass of the GPU.
struct LayerPass {
    gpu::Device& device;
    Textures& textures;
    const QuadDrawer& quads;
    const View& view;
    bool tests_depth = false;
    PixelBox area = {};                   ///< The part of the pass's target that the view fills.
    BlendMode blend = BlendMode::Normal;  ///< For a `LayerDraw`, the mode in which it was added.
};

constexpr gpu::Blend blend_of(BlendMode mode) {
    constexpr gpu::Blend blends[] = {gpu::Blend::Premultiplied, gpu::Blend::Add, gpu::Blend::Multiply,
                                     gpu::Blend::Screen};
    return blends[static_cast<int>(mode)];
}

bool start_quad_drawer(QuadDrawer& drawer, gpu::Device& device, Error& error);

/// Makes room for all quads of a frame, whose lanes must be closed.
void begin_quads(QuadDrawer& drawer, gpu::Device& device, const Canvas& canvas);

/// Uploads a view's quads in the order of drawing. `late_runs` have no quads, and are as `order_runs` takes them.
Span<const QuadBatch> batch_quads(QuadDrawer& drawer, gpu::Device& device, const View& view,
                                  Span<const QuadRun> late_runs, Arena& work);

void draw_layers(const LayerPass& pass, Span<const QuadBatch> batches);

}  // namespace rondo
