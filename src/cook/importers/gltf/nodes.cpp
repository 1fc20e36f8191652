#include "cook/importers/gltf/nodes.h"

#include <algorithm>

namespace rondo::gltf {
namespace {

/// How the file's nodes hang together.
struct Family {
    std::vector<int> parents;
    std::vector<int> order = {};  ///< Each node is followed by all that is under it.
};

Family find_family(const File& file) {
    const int count = static_cast<int>(file.nodes.size());
    Family family = {std::vector<int>(count, -1)};
    for (int parent = 0; parent < count; ++parent) {
        for (const int child : file.nodes[parent].children) {
            if (item_at(family.parents, child, "node") >= 0) refuse("node %d has two parents; export it again", child);
            family.parents[child] = parent;
        }
    }
    std::vector<int> waiting;
    for (int node = count - 1; node >= 0; --node) {
        if (family.parents[node] < 0) waiting.push_back(node);
    }
    while (!waiting.empty()) {
        const std::vector<int>& children = file.nodes[family.order.emplace_back(waiting.back())].children;
        waiting.pop_back();
        waiting.insert(waiting.end(), children.rbegin(), children.rend());
    }
    if (std::ssize(family.order) < count) refuse("a node is inside itself; export it again");
    return family;
}

/// A file with no scene shows everything.
std::vector<bool> find_shown(const File& file, const Family& family) {
    std::vector<bool> shown(file.nodes.size(), file.scenes.empty());
    if (file.scenes.empty()) return shown;
    for (const int root : item_at(file.scenes, std::max(file.defaultScene, 0), "scene").nodes) {
        item_at(file.nodes, root, "node");
        shown[root] = true;
    }
    for (const int node : family.order) {
        if (family.parents[node] >= 0 && shown[family.parents[node]]) shown[node] = true;
    }
    return shown;
}

std::vector<bool> find_needed(const File& file, const Family& family, const std::vector<bool>& shown) {
    std::vector<bool> needed = shown;
    for (const int node : family.order) {
        if (!shown[node] || file.nodes[node].skin < 0) continue;
        for (const int joint : item_at(file.skins, file.nodes[node].skin, "skin").joints) {
            item_at(file.nodes, joint, "node");
            needed[joint] = true;
        }
    }
    for (auto node = family.order.rbegin(); node != family.order.rend(); ++node) {
        if (needed[*node] && family.parents[*node] >= 0) needed[family.parents[*node]] = true;
    }
    return needed;
}

Mat4 to_matrix(const auto* numbers) {
    Mat4 matrix;
    for (Vec4& column : matrix.columns) {
        column = to_vec4(std::vector<double>(numbers, numbers + 4), {});
        numbers += 4;
    }
    return matrix;
}

/// A unit vector at right angles to `axis`, on the side of `hint` if that has one.
Vec3 across(Vec3 axis, Vec3 hint) {
    const Vec3 side = cross(axis, normalize(hint));
    if (dot(side, side) > 1e-10f) return normalize(cross(side, axis));
    return normalize(cross(axis, absolute(axis.x) < 0.5f ? Vec3{1, 0, 0} : Vec3{0, 1, 0}));
}

// Gram-Schmidt, which is exact for mirrored, sheared and flattened matrices too.
NodeTransform decompose(const Mat4& matrix) {
    const Vec3 x = xyz(matrix.columns[0]);
    const Vec3 y = xyz(matrix.columns[1]);
    const Vec3 z = xyz(matrix.columns[2]);
    const Vec3 right = normalize(x) != Vec3{} ? normalize(x) : Vec3{1, 0, 0};
    const Vec3 up = across(right, y);
    const Vec3 back = cross(right, up);
    const auto shear = [](Vec3 axis, Vec3 along) {
        return absolute(dot(axis, along)) > 1e-5f * length(axis) ? dot(axis, along) : 0;
    };
    return {.position = xyz(matrix.columns[3]),
            .rotation = rotation_toward(-back, up),
            .scale = {dot(x, right), dot(y, up), dot(z, back)},
            .shear = {shear(y, right), shear(z, right), shear(z, up)}};
}

// A rotation that is not of unit length also squashes. Other viewers let it, so that is what its author saw.
NodeTransform to_transform(Vec4 position, Vec4 rotation, Vec4 scale) {
    return {xyz(position), {rotation.x, rotation.y, rotation.z, rotation.w}, xyz(scale)};
}

NodeTransform read_transform(const tinygltf::Node& node) {
    if (node.matrix.size() == 16) return decompose(to_matrix(node.matrix.data()));
    return to_transform(to_vec4(node.translation, {}), to_vec4(node.rotation, {0, 0, 0, 1}),
                        to_vec4(node.scale, {1, 1, 1}));
}

int add_node(Scene& scene, const ModelNode& node) {
    scene.nodes.push_back(node);
    return static_cast<int>(scene.nodes.size()) - 1;
}

void add_weights(File& file, Scene& scene, const tinygltf::Node& source, ModelNode& node) {
    const tinygltf::Mesh& mesh = item_at(file.meshes, source.mesh, "mesh");
    size_t count = 0;
    for (const tinygltf::Primitive& primitive : mesh.primitives) count = std::max(count, primitive.targets.size());
    check_room(file, sizeof(float) * (scene.weights.size() + count));
    std::vector<double> weights = source.weights.empty() ? mesh.weights : source.weights;
    weights.resize(count);
    node.first_weight = static_cast<int>(scene.weights.size());
    node.weight_count = static_cast<int>(count);
    scene.weights.insert(scene.weights.end(), weights.begin(), weights.end());
}

/// Each becomes a nameless child that shares its parent's morph weights.
void add_instances(File& file, Scene& scene, MeshUse use, Json attributes) {
    const Numbers none;
    const auto read = [&](const char* name) -> const Numbers& {
        return attributes[name] ? read_numbers(file, attributes[name].whole()) : none;
    };
    const Numbers& positions = read("TRANSLATION");
    const Numbers& rotations = read("ROTATION");
    const Numbers& scales = read("SCALE");
    const size_t count = std::max({positions.count, rotations.count, scales.count});
    check_room(file, sizeof(ModelNode) * (scene.nodes.size() + count));

    ModelNode child = scene.nodes[use.node];
    child.name = "";
    child.parent = use.node;
    for (size_t i = 0; i < count; ++i) {
        child.rest = to_transform(element_at(positions, i), element_at(rotations, i, {0, 0, 0, 1}),
                                  element_at(scales, i, {1, 1, 1}));
        scene.uses.push_back({add_node(scene, child), use.mesh, use.skin});
    }
}

/// A file of meshes alone is a library, and shows each where it is.
void give_meshes_nodes(File& file) {
    file.scenes.clear();
    for (const tinygltf::Mesh& mesh : file.meshes) {
        tinygltf::Node& node = file.nodes.emplace_back();
        node.name = mesh.name;
        node.mesh = static_cast<int>(file.nodes.size()) - 1;
    }
}

}  // namespace

Scene read_scene(File& file) {
    if (file.nodes.empty()) give_meshes_nodes(file);
    const Family family = find_family(file);
    const std::vector<bool> shown = find_shown(file, family);
    const std::vector<bool> needed = find_needed(file, family, shown);
    const std::vector<Json> sources = list_of(file, "nodes");

    Scene scene = {.node_of_source = std::vector<int>(file.nodes.size(), -1)};
    for (const int index : family.order) {
        const tinygltf::Node& source = file.nodes[index];
        const bool has_mesh = source.mesh >= 0;
        if (has_mesh && !shown[index]) {
            warn(file.import, "meshes outside its default scene are left out; export each scene to a file of its own");
        }
        if (!needed[index]) continue;
        const int parent = family.parents[index];
        ModelNode node = {keep(file, source.name), parent < 0 ? -1 : scene.node_of_source[parent],
                          read_transform(source)};
        if (has_mesh && shown[index]) add_weights(file, scene, source, node);
        const MeshUse use = {scene.node_of_source[index] = add_node(scene, node), source.mesh, source.skin};
        if (!has_mesh || !shown[index]) continue;

        if (source.extensions.contains("EXT_mesh_gpu_instancing")) {
            add_instances(file, scene, use,
                          item_at(sources, index, "node")["extensions"]["EXT_mesh_gpu_instancing"]["attributes"]);
        } else {
            scene.uses.push_back(use);
        }
    }
    return scene;
}

SkinData read_skin(File& file, const Scene& scene, int index) {
    const tinygltf::Skin& skin = item_at(file.skins, index, "skin");
    const Numbers* matrices = skin.inverseBindMatrices < 0 ? nullptr : &read_numbers(file, skin.inverseBindMatrices);
    if (matrices && (matrices->width != 16 || matrices->count < skin.joints.size())) {
        refuse("skin %d lacks an inverse bind matrix for a joint; export it again", index);
    }
    std::vector<SkinJoint> joints;
    joints.reserve(skin.joints.size());
    for (const int node : skin.joints) {
        joints.push_back(
            {scene.node_of_source[node], matrices ? to_matrix(&matrices->values[joints.size() * 16]) : Mat4{}});
    }
    return {keep(file, joints)};
}

}  // namespace rondo::gltf
