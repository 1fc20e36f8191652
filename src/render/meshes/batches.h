// Turns instances into as few draws as their order allows.
#pragma once

#include "render/meshes/instances.h"

namespace rondo {

/// One part of one instance. A draw reads a run of these, which is all that culling and sorting rewrite.
struct MeshUse {
    int slot = 0;
    int pose = 0;
};

/// The uses of a whole frame. The GPU keeps the last frame's, for as long as they come out the same.
struct UseList {
    List<MeshUse> uses;
    int count = 0;
    int uploaded_count = 0;
    bool has_changed = false;
    gpu::Buffer stream = {};
};

/// Returns the size in bytes of what it has sent, and starts the next frame's list.
size_t upload_uses(UseList& list, gpu::Device& device);

/// What the uses of one draw share.
struct MeshState {
    Surface* surface = nullptr;
    bool skinned = false;
    bool mirrored = false;

    bool operator==(const MeshState&) const = default;
};

struct MeshBatch {
    MeshState state;
    int first = 0;  ///< In the frame's uses.
    int count = 0;
    bool is_depth_only =
        false;  ///< It goes before a batch of the same uses, of which only the nearest points then show.
};

struct MeshBatches {
    Span<const MeshBatch> opaque;
    Span<const MeshBatch> blended;  ///< From far to near.
    int use_count = 0;
};

struct BatchDesc {
    Span<const int> slots;  ///< Where nothing else decides the order of drawing, theirs does.
    Frustum frustum;
    const View& view;
    float tick_fraction = 1;
    bool casters_only = false;
};

/// Leaves out what lies outside the frustum.
MeshBatches batch_meshes(const InstancePool& pool, const BatchDesc& desc, UseList& list, Arena& work);

}  // namespace rondo
