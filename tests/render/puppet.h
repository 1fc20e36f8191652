// A small model that is animated in every way.
#pragma once

#include <vector>

#include "formats/model_pose.h"

namespace rondo::test {

/// A ribbon on three joints with two morph targets, and a flag that only a node moves. At rest they are far to
/// the left. The animation brings them to the origin, bends and swells the ribbon, and mirrors the flag.
struct Puppet {
    static constexpr int rungs = 9;

    std::vector<MeshVertex> vertices;
    std::vector<uint32_t> indices;
    std::vector<VertexJoints> joints;
    std::vector<Vec3> swell;
    std::vector<Vec3> tilt;
    PointBounds joint_bounds[3];
    MorphTarget targets[2];
    MeshData meshes[2];

    const MaterialData materials[1] = {};
    const ModelNode nodes[4] = {{.rest = {.position = {-50, 0, 0}}, .weight_count = 2},
                                {.parent = 0, .rest = {.position = {0, 2, 0}}},
                                {.parent = 1, .rest = {.position = {0, 2, 0}}},
                                {.parent = 0, .rest = {.position = {4, 0, 0}}}};
    const float weights[2] = {};
    const SkinJoint skin_joints[3] = {{0}, {1, transform_matrix({0, -2, 0})}, {2, transform_matrix({0, -4, 0})}};
    const SkinData skins[1] = {{skin_joints}};
    const ModelPart parts[2] = {{0, transform_matrix({-50, 0, 0}), 0, 0}, {1, transform_matrix({-46, 0, 0}), 3}};

    const float times[2] = {0, 1};
    const float walk[6] = {-3, -2, 0, 0, -2, 0};
    const float bend[8] = {0, 0, 0, 1, 0.36f, 0.48f, 0.48f, 0.64f};
    const float mirror[6] = {1, 1, 1, -3, 0.5f, 1};
    const float morph[4] = {0, 0, 2, -1};
    const AnimationChannel channels[5] = {{0, AnimatedProperty::Position, Interpolation::Linear, times, walk},
                                          {1, AnimatedProperty::Rotation, Interpolation::Linear, times, bend},
                                          {2, AnimatedProperty::Rotation, Interpolation::Linear, times, bend},
                                          {3, AnimatedProperty::Scale, Interpolation::Linear, times, mirror},
                                          {0, AnimatedProperty::Weights, Interpolation::Linear, times, morph}};
    const AnimationData animations[1] = {{"wave", 1, channels}};
    const ModelData model = {materials, meshes, parts, {}, {}, nodes, weights, skins, animations};

    Puppet() {
        for (int i = 0; i < 2 * rungs; ++i) {
            const int rung = i / 2;
            const Vec3 position = {i % 2 - 0.5f, rung / 2.0f, 0};
            const auto lower = static_cast<uint16_t>(min(rung / 4, 1));
            const auto share = static_cast<uint16_t>((rung - 4 * lower) * VertexJoints::one / 4);
            const uint16_t upper = lower + 1;
            const uint16_t rest = VertexJoints::one - share;
            vertices.push_back({position, {0, 0, 1}, {}, hsv(rung / 9.0f, 0.5f, 1)});
            joints.push_back(share > rest ? VertexJoints{{upper, lower}, {share, rest}}
                                          : VertexJoints{{lower, upper}, {rest, share}});
            swell.push_back({position.x * (rung % 3) / 2, 0, 0});
            tilt.push_back({position.x, 0, 0});
            for (const int joint : {lower, upper}) grow(joint_bounds[joint], position);
        }
        for (uint32_t i = 0; i + 2 < 2 * rungs; i += 2)
            indices.insert(indices.end(), {i, i + 1, i + 3, i, i + 3, i + 2});
        targets[0] = {"swell", span_of(swell), {}, {{-0.5f, 0, 0}, {0.5f, 0, 0}}};
        targets[1] = {"tilt", {}, span_of(tilt)};
        meshes[0] = meshes[1] = {span_of(vertices), span_of(indices), 0, {-0.5f, 0, 0}, {0.5f, 4, 0}};
        meshes[0].joints = span_of(joints);
        meshes[0].joint_bounds = joint_bounds;
        meshes[0].targets = targets;
    }

    template <class T>
    static Span<const T> span_of(const std::vector<T>& items) {
        return {items.data(), static_cast<int>(items.size())};
    }

    /// A rigid copy whose vertices the CPU has moved.
    Bytes write_frozen(Arena& arena, float seconds) const {
        ModelPose pose = rest_pose(arena, model);
        apply_animation(model, animations[0], seconds, pose);
        const PlacedPose placed = place_pose(arena, model, pose);
        MeshData frozen[2];
        for (int i = 0; i < 2; ++i) {
            frozen[i] = {pose_vertices(arena, model, parts[i], placed), span_of(indices), 0, {-9, -9, -9}, {9, 9, 9}};
        }
        const std::vector<uint32_t> reversed(indices.rbegin(), indices.rend());
        if (is_mirroring(placed.nodes[3])) frozen[1].indices = span_of(reversed);
        const ModelPart rigid[] = {{0, {}}, {1, {}}};
        return write_model_file(arena, {materials, frozen, rigid, {}, {}});
    }
};

}  // namespace rondo::test
