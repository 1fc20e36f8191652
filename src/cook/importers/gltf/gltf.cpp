#include "cook/importers/gltf/gltf.h"

#include <set>

#include "cook/importers/gltf/geometry.h"
#include "cook/importers/gltf/materials.h"
#include "cook/importers/gltf/nodes.h"
#include "formats/model_pose.h"

namespace rondo::gltf {
namespace {

// A forest has billions of vertices in all. Past this many, the corners of a mesh's box stand in for the rest.
constexpr int64_t max_vertices_to_bound = 100'000'000;

struct ModelBuilder {
    File& file;
    Scene scene = read_scene(file);
    Materials materials{file};
    std::vector<MeshData> meshes = {};
    std::vector<SkinData> skins = {};
    std::vector<ModelPart> parts = {};
    std::map<std::pair<const tinygltf::Primitive*, bool>, int> mesh_of_primitive = {};
    std::map<int, int> skin_of_source = {};
};

std::vector<PointBounds> bound_joints(const Geometry& geometry) {
    std::vector<PointBounds> bounds;
    for (size_t i = 0; i < geometry.joints.size(); ++i) {
        const VertexJoints& vertex = geometry.joints[i];
        for (int lane = 0; lane < 4 && vertex.weights[lane] > 0; ++lane) {
            bounds.resize(std::max<size_t>(bounds.size(), vertex.joints[lane] + 1));
            grow(bounds[vertex.joints[lane]], geometry.vertices[i].position);
        }
    }
    return bounds;
}

// Names are not part of glTF, but every exporter puts them in the same place.
std::string target_name(const tinygltf::Mesh& mesh, size_t index) {
    const tinygltf::Value* names = mesh.extras.Has("targetNames") ? &mesh.extras.Get("targetNames") : nullptr;
    return names && index < names->ArrayLen() ? names->Get(static_cast<int>(index)).Get<std::string>() : "";
}

MeshData keep_mesh(File& file, const tinygltf::Mesh& source, const Geometry& geometry, int material) {
    std::vector<MorphTarget> targets;
    for (const Offsets& offsets : geometry.targets) {
        MorphTarget target = {keep(file, target_name(source, targets.size())), keep(file, offsets.positions),
                              keep(file, offsets.normals)};
        for (const Vec3 offset : offsets.positions) grow(target.reach, offset);
        targets.push_back(target);
    }
    PointBounds bounds;
    for (const MeshVertex& vertex : geometry.vertices) grow(bounds, vertex.position);
    return {.vertices = keep(file, geometry.vertices),
            .indices = keep(file, geometry.indices),
            .material = material,
            .bounds_min = bounds.low,
            .bounds_max = bounds.high,
            .second_uvs = keep(file, geometry.second_uvs),
            .tangents = keep(file, geometry.tangents),
            .joints = keep(file, geometry.joints),
            .joint_bounds = keep(file, bound_joints(geometry)),
            .targets = keep(file, targets),
            .primitive = geometry.primitive};
}

/// Returns -1 for a primitive that has nothing to draw.
int add_mesh(ModelBuilder& builder, const tinygltf::Mesh& source, const tinygltf::Primitive& primitive, bool skinned) {
    const auto [known, added] = builder.mesh_of_primitive.emplace(std::pair(&primitive, skinned), -1);
    if (!added || !primitive.attributes.contains("POSITION")) return known->second;

    const int material = add_surface(builder.materials, primitive.material);
    const Surface& surface = builder.materials.surfaces[material];
    Geometry geometry = read_geometry(builder.file, primitive,
                                      {surface.uv_sets, surface.material.alpha_mode == AlphaMode::Opaque, skinned});
    if (geometry.indices.empty()) return -1;
    if (geometry.primitive == MeshPrimitive::Triangles) optimize(geometry);
    builder.meshes.push_back(keep_mesh(builder.file, source, geometry, material));
    return known->second = static_cast<int>(builder.meshes.size()) - 1;
}

int add_skin(ModelBuilder& builder, int source, const MeshData& mesh) {
    const auto [known, added] = builder.skin_of_source.emplace(source, builder.skins.size());
    if (added) builder.skins.push_back(read_skin(builder.file, builder.scene, source));
    const int joint_count = builder.skins[known->second].joints.count;
    if (mesh.joint_bounds.count > joint_count) {
        refuse("a vertex follows joint %d of only %d; export it again", mesh.joint_bounds.count - 1, joint_count);
    }
    return known->second;
}

void add_parts(ModelBuilder& builder, const MeshUse& use) {
    const tinygltf::Mesh& source = item_at(builder.file.meshes, use.mesh, "mesh");
    check_room(builder.file, sizeof(ModelPart) * (builder.parts.size() + source.primitives.size()));
    for (const tinygltf::Primitive& primitive : source.primitives) {
        const bool skinned = use.skin >= 0 && primitive.attributes.contains("JOINTS_0");
        const int mesh = add_mesh(builder, source, primitive, skinned);
        if (mesh < 0) continue;
        builder.parts.push_back({mesh, {}, use.node, skinned ? add_skin(builder, use.skin, builder.meshes[mesh]) : -1});
    }
}

Mat4 rest_transform(const ModelData& model, const ModelPart& part, const PlacedPose& rest) {
    if (part.skin < 0) return rest.nodes[part.node];
    const SkinJoint& joint = model.skins[part.skin].joints[model.meshes[part.mesh].joints[0].joints[0]];
    return rest.nodes[joint.node] * joint.inverse_bind;
}

PointBounds bound_model(Arena& arena, const ModelData& model, const PlacedPose& rest) {
    PointBounds bounds;
    const auto add = [&](Vec3 point) {
        if (!is_finite(point)) refuse("a transform or a morph weight is not finite; export it again");
        grow(bounds, point);
    };
    int64_t bounded = 0;
    for (const ModelPart& part : model.parts) {
        const MeshData& mesh = model.meshes[part.mesh];
        const size_t mark = arena.used;
        if (bounded > max_vertices_to_bound) {
            for (int corner = 0; corner < 8; ++corner) {
                const auto side = [&](int bit) { return corner >> bit & 1 ? mesh.bounds_max : mesh.bounds_min; };
                add(transform_point(part.transform, {side(0).x, side(1).y, side(2).z}));
            }
        } else if (is_deformed(model, part)) {
            for (const MeshVertex& vertex : pose_vertices(arena, model, part, rest)) add(vertex.position);
        } else {
            for (const MeshVertex& vertex : mesh.vertices) add(transform_point(part.transform, vertex.position));
        }
        bounded += mesh.vertices.count;
        resize_arena(arena, mark);
    }
    return model.parts.count == 0 ? PointBounds{{}, {}} : bounds;
}

ModelData read_model(File& file) {
    ModelBuilder builder = {file};
    for (const MeshUse& use : builder.scene.uses) add_parts(builder, use);
    std::vector<MaterialData> materials;
    materials.reserve(builder.materials.surfaces.size());
    for (const Surface& surface : builder.materials.surfaces) materials.push_back(surface.material);

    ModelData model;
    model.materials = keep(file, materials);
    model.meshes = keep(file, builder.meshes);
    model.nodes = keep(file, builder.scene.nodes);
    model.weights = keep(file, builder.scene.weights);
    model.skins = keep(file, builder.skins);
    model.animations = keep(file, read_animations(file, builder.scene));

    WorkArena work;
    const PlacedPose rest = place_pose(work, model, rest_pose(work, model));
    for (ModelPart& part : builder.parts) part.transform = rest_transform(model, part, rest);
    model.parts = keep(file, builder.parts);
    const PointBounds bounds = bound_model(work, model, rest);
    model.bounds_min = bounds.low;
    model.bounds_max = bounds.high;
    return model;
}

std::vector<Fact> facts_of(const ModelData& model, const Import& import) {
    int64_t triangles = 0;
    for (const ModelPart& part : model.parts) {
        const MeshData& mesh = model.meshes[part.mesh];
        if (mesh.primitive == MeshPrimitive::Triangles) triangles += mesh.indices.count / 3;
    }
    int64_t vertices = 0;
    for (const MeshData& mesh : model.meshes) vertices += mesh.vertices.count;
    std::set<int> joints;
    for (const SkinData& skin : model.skins) {
        for (const SkinJoint& joint : skin.joints) joints.insert(joint.node);
    }
    std::vector<std::string> names;
    std::vector<double> durations;
    for (const AnimationData& animation : model.animations) {
        names.emplace_back(animation.name);
        durations.push_back(animation.duration);
    }
    const auto numbers = [](Vec3 v) { return std::vector<double>{v.x, v.y, v.z}; };
    return {{"triangles", triangles},
            {"vertices", vertices},
            {"bounds_min", numbers(model.bounds_min)},
            {"bounds_max", numbers(model.bounds_max)},
            {"meshes", int64_t{model.meshes.count}},
            {"parts", int64_t{model.parts.count}},
            {"materials", int64_t{model.materials.count}},
            {"textures", std::ssize(import.extras)},
            {"nodes", int64_t{model.nodes.count}},
            {"joints", std::ssize(joints)},
            {"morph_weights", int64_t{model.weights.count}},
            {"animations", int64_t{model.animations.count}},
            {"animation_names", names},
            {"animation_seconds", durations}};
}

}  // namespace
}  // namespace rondo::gltf

namespace rondo {

bool is_gltf(Bytes source) {
    const std::string_view text = text_of(source);
    if (text.starts_with("glTF")) return true;
    const size_t start = text.find_first_not_of("\xef\xbb\xbf \t\r\n");
    const auto has = [&](std::string_view key) { return text.find(key) != text.npos; };
    return start != text.npos && text[start] == '{' && has("\"bufferViews\"") && has("\"asset\"");
}

Buffer cook_gltf(Import& import, Bytes source) {
    gltf::File file(import, source);
    const ModelData model = gltf::read_model(file);
    if (import.inspecting) {
        const std::vector<Fact> facts = gltf::facts_of(model, import);
        import.facts.insert(import.facts.end(), facts.begin(), facts.end());
    }
    return copy_of(write_model_file(file.arena, model));
}

}  // namespace rondo
