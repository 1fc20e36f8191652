// Turns a view's models into as few instanced draws as their order allows.
#pragma once

#include "formats/model_data.h"
#include "render/textures.h"

namespace rondo {

/// The GPU's copy of a mesh. One without triangles has no buffers.
struct MeshBuffers {
    gpu::Buffer vertices = {};
    gpu::Buffer indices = {};
    int index_count = 0;
};

/// A part at rest. One that is morphed or skinned has buffers of its own, already in the model's space.
struct LoadedPart {
    const MeshBuffers* mesh = nullptr;
    const MaterialData* material = nullptr;
    Mat4 transform = {};
    PointBounds bounds = {};
    bool clockwise = false;  ///< Its vertices have been mirrored.
};

struct LoadedModel {
    Span<MeshBuffers> meshes;
    Span<LoadedPart> parts;
};

struct ModelCache {
    Arena memory;
    IdTable<LoadedModel> by_id;
};

void forget_models(ModelCache& cache, gpu::Device& device);

/// One use of a mesh, as shaders/mesh.glsl reads it. Colours are linear.
struct MeshInstance {
    Vec3 axes[3];
    Vec3 origin;
    Vec4 color;
    Vec4 emission;  ///< Light of its own, then the share of its colour that shows unlit.
    float lit;
    float opacity;
    float alpha_cutoff;
    float shows_alpha;  ///< 1 if the surface's own alpha blends, and otherwise 0.
};

/// What the instances of one draw share.
struct MeshState {
    const MeshBuffers* mesh = nullptr;
    const ImageTexture* image = nullptr;
    const MaterialTexture* sampling = nullptr;
    bool blended = false;
    bool cut_out = false;
    bool double_sided = false;
    bool mirrored = false;

    bool operator==(const MeshState&) const = default;
};

inline constexpr int mesh_pipeline_count = 16;

constexpr int pipeline_index(const MeshState& state) {
    return state.blended << 3 | state.cut_out << 2 | state.double_sided << 1 | state.mirrored;
}

struct MeshBatch {
    MeshState state;
    int first = 0;
    int count = 0;
};

struct MeshBatches {
    Span<MeshInstance> instances;
    Span<MeshBatch> batches;
};

/// Leaves out what the view cannot see. Opaque meshes come first, then blended ones from far to near.
MeshBatches batch_meshes(ModelCache& models, Textures& textures, gpu::Device& device, const View& view, Arena& work);

Vec4 linear_color(Color color);

}  // namespace rondo
