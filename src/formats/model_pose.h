// What a model's nodes, animations, morph targets and skins do to its vertices. Results have the same bits everywhere.
#pragma once

#include "formats/model_data.h"

namespace rondo {

/// All that animations can change, in the order of the model's `nodes` and `weights`.
struct ModelPose {
    Span<NodeTransform> nodes;
    Span<float> weights;
};

ModelPose rest_pose(Arena& arena, const ModelData& model);

/// Sets what the animation has channels for. Before its first key and after its last, a channel holds still.
void apply_animation(const ModelData& model, const AnimationData& animation, float seconds, ModelPose& pose);

struct PlacedPose {
    Span<const Mat4> nodes;  ///< From each node to the model.
    Span<const float> weights;
};

PlacedPose place_pose(Arena& arena, const ModelData& model, const ModelPose& pose);

/// Whether its shape depends on the pose, and not only its place.
inline bool is_deformed(const ModelData& model, const ModelPart& part) {
    return part.skin >= 0 || model.meshes[part.mesh].targets.count > 0;
}

/// Whether it turns triangles from counter-clockwise to clockwise.
bool is_mirroring(const Mat4& transform);

/// A part's vertices in the model's space: morphed, and then moved by its skin or its node.
Span<MeshVertex> pose_vertices(Arena& arena, const ModelData& model, const ModelPart& part, const PlacedPose& pose);

}  // namespace rondo
