// A pose as the vertex shader reads it, and the boxes that hold it. No vertex is moved here.
#include "render/meshes/models.h"
#include "render/storage.h"

namespace rondo {

static void append_matrix(Tables& tables, const Mat4& matrix) { append_texels(tables, {transpose(matrix).columns, 3}); }

/// Holds every offset that the targets can give a vertex at these weights.
static CullBox morph_reach(const MeshData& mesh, Span<const float> weights) {
    CullBox reach;
    for (int i = 0; i < mesh.targets.count; ++i) {
        const CullBox target = box_of(mesh.targets[i].reach);
        reach.center += target.center * weights[i];
        reach.half_size += target.half_size * absolute(weights[i]);
    }
    return reach;
}

static CullBox widen(const PointBounds& bounds, const CullBox& reach) {
    const CullBox box = box_of(bounds);
    return {box.center + reach.center, box.half_size + reach.half_size};
}

/// A skinned vertex lies between the places that its joints give it, so within the box around all of those.
static CullBox append_joints(Tables& tables, const MeshData& mesh, const SkinData& skin, const PlacedPose& pose,
                             const CullBox& reach) {
    PointBounds bounds;
    for (int i = 0; i < mesh.joint_bounds.count; ++i) {
        const Mat4 joint = pose.nodes[skin.joints[i].node] * skin.joints[i].inverse_bind;
        append_matrix(tables, joint);
        const PointBounds& moved = mesh.joint_bounds[i];
        if (moved.low.x <= moved.high.x) grow(bounds, transform_box(joint, widen(moved, reach)));
    }
    return box_of(bounds);
}

/// Only targets with a weight are listed, so a face with fifty expressions costs the few that it shows.
static int append_morph(Tables& tables, const LoadedMesh& mesh, Span<const float> weights, int matrices) {
    float count = 0;
    for (const float weight : weights) count += weight != 0;
    const int first = append_texel(tables, {static_cast<float>(matrices), count});
    for (int i = 0; i < weights.count; ++i) {
        if (weights[i] == 0) continue;
        const auto [positions, normals] = mesh.targets[i];
        append_texel(tables, {static_cast<float>(positions), static_cast<float>(normals), weights[i]});
    }
    return first;
}

static PosedPart pose_part(const LoadedModel& model, const ModelPart& part, const PlacedPose& pose, Tables& tables) {
    const ModelData& data = *model.data;
    const MeshData& mesh = data.meshes[part.mesh];
    Span<const float> weights;
    if (mesh.targets.count > 0) weights = {&pose.weights[data.nodes[part.node].first_weight], mesh.targets.count};
    const CullBox reach = morph_reach(mesh, weights);

    PosedPart posed = {.mesh = part.mesh, .pose = tables.used, .skinned = part.skin >= 0};
    const Mat4& transform = posed.skinned || part.node < 0 ? part.transform : pose.nodes[part.node];
    posed.mirrored = is_mirroring(transform);
    if (posed.skinned) {
        posed.box = append_joints(tables, mesh, data.skins[part.skin], pose, reach);
    } else {
        append_matrix(tables, transform);
        posed.box = transform_box(transform, widen({mesh.bounds_min, mesh.bounds_max}, reach));
    }
    if (weights.count > 0) posed.pose = append_morph(tables, model.meshes[part.mesh], weights, posed.pose);
    return posed;
}

PosedModel pose_model(const LoadedModel& model, const PlacedPose& pose, Tables& tables, Arena& arena) {
    PosedPart* parts = push_room<PosedPart>(arena, model.data->parts.count);
    int count = 0;
    PointBounds bounds;
    for (const ModelPart& part : model.data->parts) {
        if (model.meshes[part.mesh].index_count == 0) continue;
        parts[count] = pose_part(model, part, pose, tables);
        grow(bounds, parts[count++].box);
    }
    return {{parts, count}, box_of(bounds)};
}

}  // namespace rondo
