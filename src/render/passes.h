// The GPU's passes for one frame: each render target, then the screen.
#pragma once

#include "render/buffers.h"
#include "render/game_shaders.h"
#include "render/letterbox.h"
#include "render/quad_batches.h"
#include "render/scene/lines.h"
#include "render/scene/scene.h"

namespace rondo {

/// A frame that has been batched and uploaded, and the parts of the renderer that draw it.
struct FrameBatches {
    Span<Span<const QuadBatch>> quads;  ///< For each view.
    SceneFrame scene;
    const FrameDesc& window;

    gpu::Device& device;
    Arena& work;
    Textures& textures;
    const QuadDrawer& quad_drawer;
    Scene& scene_drawer;
    LineDrawer& lines;
    GameShaders& effects;
    Letterbox& letterbox;
    Buffers& screen;
    Span<Buffers> targets;
    gpu::Counters& counters;  ///< What the device has done, but for drawing the overlay.
};

void draw_passes(const FrameBatches& frame, const Canvas& canvas);

}  // namespace rondo
