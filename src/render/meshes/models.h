// The GPU's copies of models, and their poses.
#pragma once

#include "formats/model_pose.h"
#include "render/id_table.h"
#include "render/meshes/bounds.h"
#include "render/meshes/data_texture.h"

namespace rondo {

/// What only some meshes have for each vertex.
struct VertexDetail {
    Vec2 second_uv = {};
    VertexTangent tangent = {};
};

/// Where a morph target's offsets start in the tables, or -1 if it has none.
struct TargetTables {
    int positions = -1;
    int normals = -1;
};

/// A buffer is null if the mesh has nothing for it, and all are if it has no indices.
struct LoadedMesh {
    gpu::Buffer vertices = {};
    gpu::Buffer indices = {};
    gpu::Buffer details = {};
    gpu::Buffer joints = {};
    int index_count = 0;
    Span<TargetTables> targets = {};
    bool draws_lines = false;  ///< Points too are drawn as lines, each between two copies of its vertex.
};

struct PosedPart {
    int mesh = 0;
    /// Where the tables have its matrix, or one for each joint, as three rows. For a morphed part they have
    /// (index of those, count of targets), and then for each target (positions, normals, weight).
    int pose = 0;
    CullBox box = {};  ///< In the model's space.
    bool skinned = false;
    bool mirrored = false;
};

struct PosedModel {
    Span<const PosedPart> parts = {};
    CullBox box = {};
};

struct LoadedModel {
    const ModelData* data = nullptr;
    Span<LoadedMesh> meshes = {};
    PosedModel rest = {};
};

struct ModelCache {
    Arena memory;
    IdTable<LoadedModel> by_id;
    IdTable<bool> missing_animations;  ///< Those that have been reported.
};

/// The tables must hold nothing of this frame yet, as a new model adds to their lasting part.
const LoadedModel& loaded_model(ModelCache& cache, Tables& tables, gpu::Device& device, Model model, Arena& work);

void forget_models(ModelCache& cache, Tables& tables, gpu::Device& device);

/// Writes what the vertex shader needs for this pose into the tables. The parts are kept in `arena`.
PosedModel pose_model(const LoadedModel& model, const PlacedPose& pose, Tables& tables, Arena& arena);

}  // namespace rondo
