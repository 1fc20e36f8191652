// Draws batches of meshes, each with the least shader that it needs.
#pragma once

#include "render/meshes/batches.h"

namespace rondo {

/// Shaders and pipelines are made when they are first drawn with.
struct MeshDrawer {
    Arena memory;
    IdTable<gpu::Shader> shaders;
    IdTable<gpu::Pipeline> pipelines;
    GameShaders hooked;
};

/// What all batches of one view, or of one cascade of its shadows, are drawn with.
struct MeshPass {
    const View& view;
    Mat4 from_eye_to_clip;
    float tick_fraction = 1;
    float seconds = 0;
    int features = 0;  ///< `Shadowed`, `PointLit` or `Casting`.
    gpu::Buffer uses = {};
    gpu::Texture instances = {};
    gpu::Texture parameters = {};
    gpu::Texture tables = {};
    gpu::Texture shadow_map = {};
};

/// The view's light must have been set.
void draw_meshes(MeshDrawer& drawer, gpu::Device& device, const MeshPass& pass, Span<const MeshBatch> batches);

}  // namespace rondo
