#include "formats/model_pose.h"

namespace rondo {
namespace {

/// A moment between two keys, which are the same one at either end.
struct Between {
    int before = 0;
    int after = 0;
    float fraction = 0;
    float seconds_apart = 0;
};

template <class T>
Span<T> push_copy(Arena& arena, Span<const T> items) {
    const Span<T> copy = push_array<T>(arena, items.count);
    for (int i = 0; i < items.count; ++i) copy[i] = items[i];
    return copy;
}

Between find_keys(Span<const float> times, float seconds) {
    int before = 0;
    int after = times.count - 1;
    if (seconds >= times[after]) return {after, after};
    if (!(seconds >= times[before])) return {};
    while (after - before > 1) {
        const int middle = before + (after - before) / 2;
        (times[middle] <= seconds ? before : after) = middle;
    }
    const float apart = times[after] - times[before];
    return {before, after, (seconds - times[before]) / apart, apart};
}

/// One number of a value that has `width` of them.
float sample_number(const AnimationChannel& channel, const Between& keys, int width, int number) {
    const auto at = [&](int value) { return channel.values[value * width + number]; };
    const float t = keys.fraction;
    if (channel.interpolation == Interpolation::Step) return at(keys.before);
    if (channel.interpolation == Interpolation::Linear) return mix(at(keys.before), at(keys.after), t);

    const float eased = t * t * (3 - 2 * t);
    const float slopes = at(keys.before * 3 + 2) * (1 - t) - at(keys.after * 3) * t;
    return mix(at(keys.before * 3 + 1), at(keys.after * 3 + 1), eased) + slopes * t * (1 - t) * keys.seconds_apart;
}

Vec3 sample_vec3(const AnimationChannel& channel, const Between& keys) {
    return {sample_number(channel, keys, 3, 0), sample_number(channel, keys, 3, 1), sample_number(channel, keys, 3, 2)};
}

Quat sample_rotation(const AnimationChannel& channel, const Between& keys) {
    const auto at = [&](const Between& moment) {
        return Quat{sample_number(channel, moment, 4, 0), sample_number(channel, moment, 4, 1),
                    sample_number(channel, moment, 4, 2), sample_number(channel, moment, 4, 3)};
    };
    if (channel.interpolation != Interpolation::Linear) return normalize(at(keys));
    return mix(at({keys.before, keys.before}), at({keys.after, keys.after}), keys.fraction);
}

Mat4 to_matrix(const NodeTransform& node) {
    const Mat4 placed = transform_matrix(node.position, node.scale, node.rotation);
    if (node.shear == Vec3{}) return placed;
    const Mat4 stretch = {{{node.scale.x, 0, 0, 0},
                           {node.shear.x, node.scale.y, 0, 0},
                           {node.shear.y, node.shear.z, node.scale.z, 0},
                           {0, 0, 0, 1}}};
    return transform_matrix(node.position, {1, 1, 1}, node.rotation) * stretch;
}

Vec3 axis_of(const Mat4& m, int column) { return {m.columns[column].x, m.columns[column].y, m.columns[column].z}; }

void move_vertex(const Mat4& m, MeshVertex& vertex) {
    const Vec3 x = axis_of(m, 0);
    const Vec3 y = axis_of(m, 1);
    const Vec3 z = axis_of(m, 2);
    vertex.position = transform_direction(m, vertex.position) + axis_of(m, 3);
    // The cofactors are the inverse transpose times the determinant, and exist for a flattened mesh too.
    const Vec3 normal = cross(y, z) * vertex.normal.x + cross(z, x) * vertex.normal.y + cross(x, y) * vertex.normal.z;
    vertex.normal = normalize(is_mirroring(m) ? -normal : normal);
}

void morph(const MorphTarget& target, float weight, Span<MeshVertex> vertices) {
    if (weight == 0) return;
    for (int i = 0; i < target.positions.count; ++i) vertices[i].position += target.positions[i] * weight;
    for (int i = 0; i < target.normals.count; ++i) vertices[i].normal += target.normals[i] * weight;
}

Mat4 blend_joints(Span<const Mat4> joints, const VertexJoints& vertex) {
    Mat4 blend = {{{}, {}, {}, {}}};
    for (int i = 0; i < 4; ++i) {
        const float weight = static_cast<float>(vertex.weights[i]) / VertexJoints::one;
        const Mat4& joint = joints[vertex.joints[i]];
        for (int column = 0; column < 4; ++column) blend.columns[column] += joint.columns[column] * weight;
    }
    return blend;
}

}  // namespace

ModelPose rest_pose(Arena& arena, const ModelData& model) {
    const Span<NodeTransform> nodes = push_array<NodeTransform>(arena, model.nodes.count);
    for (int i = 0; i < nodes.count; ++i) nodes[i] = model.nodes[i].rest;
    return {nodes, push_copy(arena, model.weights)};
}

void apply_animation(const ModelData& model, const AnimationData& animation, float seconds, ModelPose& pose) {
    Span<const float> searched;
    Between keys;
    for (const AnimationChannel& channel : animation.channels) {
        if (channel.times.items != searched.items) keys = find_keys(searched = channel.times, seconds);
        NodeTransform& transform = pose.nodes[channel.node];
        const ModelNode& node = model.nodes[channel.node];
        switch (channel.property) {
            case AnimatedProperty::Position: transform.position = sample_vec3(channel, keys); break;
            case AnimatedProperty::Rotation: transform.rotation = sample_rotation(channel, keys); break;
            case AnimatedProperty::Scale: transform.scale = sample_vec3(channel, keys); break;
            case AnimatedProperty::Weights:
                for (int i = 0; i < node.weight_count; ++i) {
                    pose.weights[node.first_weight + i] = sample_number(channel, keys, node.weight_count, i);
                }
        }
    }
}

PlacedPose place_pose(Arena& arena, const ModelData& model, const ModelPose& pose) {
    const Span<Mat4> placed = push_array<Mat4>(arena, model.nodes.count);
    for (int i = 0; i < placed.count; ++i) {
        const int parent = model.nodes[i].parent;
        placed[i] = parent < 0 ? to_matrix(pose.nodes[i]) : placed[parent] * to_matrix(pose.nodes[i]);
    }
    return {placed, pose.weights};
}

bool is_mirroring(const Mat4& transform) {
    return dot(cross(axis_of(transform, 0), axis_of(transform, 1)), axis_of(transform, 2)) < 0;
}

Span<MeshVertex> pose_vertices(Arena& arena, const ModelData& model, const ModelPart& part, const PlacedPose& pose) {
    const MeshData& mesh = model.meshes[part.mesh];
    const Span<MeshVertex> vertices = push_copy(arena, mesh.vertices);
    for (int i = 0; i < mesh.targets.count; ++i) {
        morph(mesh.targets[i], pose.weights[model.nodes[part.node].first_weight + i], vertices);
    }
    if (part.skin < 0) {
        for (MeshVertex& vertex : vertices) move_vertex(part.node < 0 ? part.transform : pose.nodes[part.node], vertex);
        return vertices;
    }

    const size_t mark = arena.used;
    const Span<Mat4> joints = push_array<Mat4>(arena, mesh.joint_bounds.count);
    for (int i = 0; i < joints.count; ++i) {
        const SkinJoint& joint = model.skins[part.skin].joints[i];
        joints[i] = pose.nodes[joint.node] * joint.inverse_bind;
    }
    for (int i = 0; i < vertices.count; ++i) move_vertex(blend_joints(joints, mesh.joints[i]), vertices[i]);
    resize_arena(arena, mark);
    return vertices;
}

}  // namespace rondo
