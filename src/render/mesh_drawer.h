// Meshes on the GPU.
#pragma once

#include "render/mesh_batches.h"

namespace rondo {

struct MeshDrawer {
    gpu::Buffer stream = {};
    gpu::Pipeline pipelines[mesh_pipeline_count] = {};
};

bool start_mesh_drawer(MeshDrawer& drawer, gpu::Device& device, Error& error);

/// `first_instance` is where the view's instances start in the stream.
void draw_meshes(const MeshDrawer& drawer, gpu::Device& device, const View& view, Span<const MeshBatch> batches,
                 int first_instance);

}  // namespace rondo
