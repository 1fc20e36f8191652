// A cooked model. docs/assets/models.md has the layout.
#pragma once

#include <rondo/matrix.h>

#include "base/bytes.h"
#include "base/error.h"
#include "formats/animation_data.h"
#include "formats/material_data.h"
#include "formats/mesh_data.h"

namespace rondo {

/// From a node to its parent.
struct NodeTransform {
    Vec3 position = {};
    Quat rotation = {};
    Vec3 scale = {1, 1, 1};
    /// What a matrix holds beyond those three: the X of its Y axis, and the X and Y of its Z axis, before rotation.
    Vec3 shear = {};
};

struct ModelNode {
    const char* name = "";
    int parent = -1;  ///< An earlier node, or -1, so that one pass places them all.
    NodeTransform rest = {};
    int first_weight = 0;  ///< Its run of the model's morph weights.
    int weight_count = 0;
};

struct SkinJoint {
    int node = 0;
    Mat4 inverse_bind = {};  ///< From the mesh to the joint.
};

struct SkinData {
    Span<const SkinJoint> joints = {};
};

/// One use of a mesh in a model.
struct ModelPart {
    int mesh = 0;
    /// From the mesh to the model, at rest. If it mirrors, the triangles are clockwise from the front. For a skinned
    /// part it is that of one of its joints, which is right for all of them if it rests as it was bound.
    Mat4 transform;
    int node = -1;  ///< It moves the part, unless that is skinned, and has a weight for each of the mesh's targets.
    int skin = -1;
};

/// Only parts, meshes and materials are needed to draw it without animation.
struct ModelData {
    Span<const MaterialData> materials;
    Span<const MeshData> meshes;
    Span<const ModelPart> parts;
    Vec3 bounds_min;  ///< Of its vertices at rest, morphed and skinned.
    Vec3 bounds_max;
    Span<const ModelNode> nodes = {};
    Span<const float> weights = {};  ///< At rest.
    Span<const SkinData> skins = {};
    Span<const AnimationData> animations = {};
};

inline constexpr uint16_t model_version = 1;

/// A mesh with no more vertices than this has indices of 16 bits in the file.
inline constexpr int max_short_indexed_vertices = 65536;

/// A mesh's material and its primitive share 32 bits in the file.
inline constexpr int material_index_bits = 24;

Bytes write_model_file(Arena& arena, const ModelData& model);

/// The model is kept in `arena`, and every count and index in it has been checked. An error gives the cause alone.
bool read_model_file(Bytes file, Arena& arena, ModelData& model, Error& error);

}  // namespace rondo
