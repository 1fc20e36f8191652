#include "cook/importers/gltf.h"

#include <cmath>
#include <set>

#include "cook/importers/gltf_mesh.h"
#include "formats/cooked_file.h"

namespace rondo {
namespace {

// Short of what a cooked file holds, to leave room for the headers and counts.
constexpr size_t max_model_size = max_payload_size / 2;

struct Bounds {
    Vec3 low = {INFINITY, INFINITY, INFINITY};
    Vec3 high = -low;
};

struct ModelBuilder {
    Import& import;
    const Gltf& gltf;
    std::vector<Surface> surfaces = {};
    std::vector<Triangles> triangles = {};  ///< One for each of `meshes`, which views it.
    std::vector<MeshData> meshes = {};
    std::vector<ModelPart> parts = {};
    std::map<int, int> surface_of_material = {};
    std::map<std::pair<const tinygltf::Primitive*, bool>, int> mesh_of_primitive = {};
    Bounds bounds = {};
    size_t size = 0;
};

template <class T>
Span<const T> span_of(const std::vector<T>& items) {
    return {items.data(), static_cast<int>(items.size())};
}

template <class Number>
Mat4 to_matrix(const Number* numbers) {
    Mat4 matrix;
    for (Vec4& column : matrix.columns) {
        column = to_vec4(std::vector<double>(numbers, numbers + 4), {});
        numbers += 4;
    }
    return matrix;
}

Mat4 local_transform(const tinygltf::Node& node) {
    if (node.matrix.size() == 16) return to_matrix(node.matrix.data());
    const Vec4 move = to_vec4(node.translation, {});
    const Vec4 scale = to_vec4(node.scale, {1, 1, 1});
    const Vec4 turn = to_vec4(node.rotation, {0, 0, 0, 1});
    return transform_matrix({move.x, move.y, move.z}, {scale.x, scale.y, scale.z}, {turn.x, turn.y, turn.z, turn.w});
}

// The default scene's, or in a file with no scene, every node that has no parent.
std::vector<int> find_roots(const Gltf& gltf) {
    if (!gltf.scenes.empty()) return item_at(gltf.scenes, std::max(gltf.defaultScene, 0), "scene").nodes;
    std::set<int> roots;
    for (int i = 0; i < static_cast<int>(gltf.nodes.size()); ++i) roots.insert(i);
    for (const tinygltf::Node& node : gltf.nodes) {
        for (const int child : node.children) roots.erase(child);
    }
    return {roots.begin(), roots.end()};
}

// Each node of the scene by its index, with its transform to the model.
std::map<int, Mat4> place_nodes(const Gltf& gltf) {
    std::vector<std::pair<int, Mat4>> waiting;
    for (const int root : find_roots(gltf)) waiting.emplace_back(root, Mat4{});
    std::map<int, Mat4> placed;
    while (!waiting.empty()) {
        const auto [index, parent] = waiting.back();
        waiting.pop_back();
        const tinygltf::Node& node = item_at(gltf.nodes, index, "node");
        const Mat4 transform = parent * local_transform(node);
        if (!placed.emplace(index, transform).second)
            refuse("node %d is in the scene twice, or inside itself; export it again", index);
        for (const int child : node.children) waiting.emplace_back(child, transform);
    }
    return placed;
}

// A skinned mesh follows its joints and not its own node. In the pose that it was bound in they all
// move it alike, so the first can speak for them.
Mat4 bound_transform(const Gltf& gltf, const tinygltf::Skin& skin, const std::map<int, Mat4>& placed) {
    const auto joint = skin.joints.empty() ? placed.end() : placed.find(skin.joints[0]);
    if (joint == placed.end()) return {};
    const Numbers matrices = skin.inverseBindMatrices < 0 ? Numbers{} : read_numbers(gltf, skin.inverseBindMatrices);
    return matrices.values.size() < 16 ? joint->second : joint->second * to_matrix(matrices.values.data());
}

void grow(Bounds& bounds, Span<const MeshVertex> vertices, const Mat4& transform) {
    for (const MeshVertex& vertex : vertices) {
        const Vec3 point = transform_point(transform, vertex.position);
        if (!std::isfinite(point.x + point.y + point.z)) refuse("a node's transform is not finite; export it again");
        bounds = {min(bounds.low, point), max(bounds.high, point)};
    }
}

void account_for(ModelBuilder& builder, size_t size) {
    builder.size += size;
    if (builder.size > max_model_size)
        refuse("its meshes take more than %zu MB; split it up", max_model_size / megabyte);
}

int add_surface(ModelBuilder& builder, int material) {
    const auto [known, added] = builder.surface_of_material.emplace(material, builder.surfaces.size());
    if (added) builder.surfaces.push_back(read_surface(builder.import, builder.gltf, material));
    return known->second;
}

// Returns -1 for a primitive that turns out to have no triangles.
int add_mesh(ModelBuilder& builder, const tinygltf::Primitive& primitive, bool mirrored) {
    const auto [known, added] = builder.mesh_of_primitive.emplace(std::pair(&primitive, mirrored), -1);
    if (!added || !has_triangles(primitive)) return known->second;

    const int surface = add_surface(builder, primitive.material);
    Triangles triangles = read_triangles(builder.gltf, primitive, builder.surfaces[static_cast<size_t>(surface)]);
    if (triangles.indices.empty()) return -1;
    if (mirrored) mirror(triangles);
    account_for(builder, triangles.vertices.size() * sizeof(MeshVertex) + triangles.indices.size() * sizeof(uint32_t));

    const Triangles& kept = builder.triangles.emplace_back(std::move(triangles));
    Bounds bounds;
    grow(bounds, span_of(kept.vertices), {});
    builder.meshes.push_back({span_of(kept.vertices), span_of(kept.indices), surface, bounds.low, bounds.high});
    return known->second = static_cast<int>(builder.meshes.size()) - 1;
}

void add_parts(ModelBuilder& builder, const tinygltf::Mesh& source, Mat4 transform) {
    // A reflection would turn triangles inside out, so it moves from the transform into a copy of the mesh.
    const Vec3 z_axis = cross(transform_direction(transform, {1, 0, 0}), transform_direction(transform, {0, 1, 0}));
    const bool mirrored = dot(z_axis, transform_direction(transform, {0, 0, 1})) < 0;
    if (mirrored) transform.columns[0] = -transform.columns[0];

    for (const tinygltf::Primitive& primitive : source.primitives) {
        const int mesh = add_mesh(builder, primitive, mirrored);
        if (mesh < 0) continue;
        account_for(builder, sizeof(ModelPart));
        builder.parts.push_back({mesh, transform});
        grow(builder.bounds, builder.meshes[static_cast<size_t>(mesh)].vertices, transform);
    }
}

}  // namespace

bool is_gltf(Bytes source) { return text_of(source).starts_with("glTF"); }

Buffer cook_gltf(Import& import, Bytes source) {
    const Gltf gltf = parse_gltf(import, source);
    ModelBuilder builder = {import, gltf};
    const std::map<int, Mat4> placed = place_nodes(gltf);
    for (const auto& [index, transform] : placed) {
        const tinygltf::Node& node = item_at(gltf.nodes, index, "node");
        if (node.mesh < 0) continue;
        add_parts(builder, item_at(gltf.meshes, node.mesh, "mesh"),
                  node.skin < 0 ? transform : bound_transform(gltf, item_at(gltf.skins, node.skin, "skin"), placed));
    }
    if (gltf.nodes.empty()) {
        for (const tinygltf::Mesh& mesh : gltf.meshes) add_parts(builder, mesh, {});
    }

    std::vector<MaterialData> materials;
    materials.reserve(builder.surfaces.size());
    for (const Surface& surface : builder.surfaces) materials.push_back(surface.material);
    const Bounds bounds = builder.parts.empty() ? Bounds{{}, {}} : builder.bounds;
    WorkArena arena;
    return copy_of(write_model_file(
        arena, {span_of(materials), span_of(builder.meshes), span_of(builder.parts), bounds.low, bounds.high}));
}

}  // namespace rondo
