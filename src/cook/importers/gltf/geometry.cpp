#include "cook/importers/gltf/geometry.h"

#include <algorithm>
#include <numeric>

#include "formats/srgb.h"

namespace rondo::gltf {
namespace {

using Attributes = std::map<std::string, int>;

/// The vertices of the file that a primitive's become. Primitives often use a few each of one large array.
struct Picks {
    File& file;
    size_t available = 0;
    std::vector<uint32_t> sources = {};
};

/// Empty if there is no such attribute.
const Numbers& read_attribute(const Picks& picks, const Attributes& attributes, const std::string& name) {
    static const Numbers none;
    const auto found = attributes.find(name);
    if (found == attributes.end()) return none;
    const Numbers& numbers = read_numbers(picks.file, found->second);
    if (numbers.count < picks.available) {
        refuse("a mesh has %zu vertices, but only %zu of %s; export it again", picks.available, numbers.count,
               name.c_str());
    }
    return numbers;
}

template <class T>
std::vector<T> gather(const Picks& picks, auto element_of) {
    std::vector<T> stream;
    stream.reserve(picks.sources.size());
    for (const uint32_t source : picks.sources) stream.push_back(element_of(source));
    return stream;
}

std::vector<uint32_t> to_triangle_list(std::vector<uint32_t> indices, int mode) {
    if (mode == TINYGLTF_MODE_TRIANGLES) {
        indices.resize(indices.size() / 3 * 3);
        return indices;
    }
    std::vector<uint32_t> list;
    for (size_t i = 0; i + 2 < indices.size(); ++i) {
        if (mode == TINYGLTF_MODE_TRIANGLE_FAN) {
            list.insert(list.end(), {indices[i + 1], indices[i + 2], indices[0]});
        } else {
            list.insert(list.end(), {indices[i], indices[i + 1 + i % 2], indices[i + 2 - i % 2]});
        }
    }
    return list;
}

std::vector<uint32_t> to_line_list(std::vector<uint32_t> indices, int mode) {
    if (mode == TINYGLTF_MODE_LINE) {
        indices.resize(indices.size() / 2 * 2);
        return indices;
    }
    if (mode == TINYGLTF_MODE_LINE_LOOP && indices.size() > 2) indices.push_back(indices[0]);
    std::vector<uint32_t> list;
    for (size_t i = 0; i + 1 < indices.size(); ++i) list.insert(list.end(), {indices[i], indices[i + 1]});
    return list;
}

MeshPrimitive primitive_of(int mode) {
    if (mode < TINYGLTF_MODE_POINTS || mode > TINYGLTF_MODE_TRIANGLE_FAN) {
        refuse("a mesh has the mode %d, which glTF does not define; export it again", mode);
    }
    if (mode == TINYGLTF_MODE_POINTS) return MeshPrimitive::Points;
    return mode < TINYGLTF_MODE_TRIANGLES ? MeshPrimitive::Lines : MeshPrimitive::Triangles;
}

std::vector<uint32_t> read_corners(File& file, const tinygltf::Primitive& primitive, size_t vertex_count) {
    std::vector<uint32_t> indices(primitive.indices < 0 ? vertex_count : 0);
    std::iota(indices.begin(), indices.end(), 0);
    if (primitive.indices >= 0) indices = read_indices(file, primitive.indices);
    for (const uint32_t index : indices) {
        if (index >= vertex_count)
            refuse("a triangle uses vertex %u of only %zu; export it again", index, vertex_count);
    }
    const MeshPrimitive kind = primitive_of(primitive.mode);
    if (kind == MeshPrimitive::Points) return indices;
    return (kind == MeshPrimitive::Lines ? to_line_list : to_triangle_list)(std::move(indices), primitive.mode);
}

/// Points the indices at the picks.
void pick_vertices(Picks& picks, std::vector<uint32_t>& indices, bool shared) {
    constexpr uint32_t unpicked = UINT32_MAX;
    std::vector<uint32_t> pick_of(picks.available, unpicked);
    for (uint32_t& index : indices) {
        if (!shared || pick_of[index] == unpicked) {
            pick_of[index] = static_cast<uint32_t>(picks.sources.size());
            picks.sources.push_back(index);
        }
        index = pick_of[index];
    }
}

// Exporters leave zeros and NaNs at the corners of triangles that have no area. Adding zero turns -0 into 0, so that
// equal directions have equal bits.
Vec3 to_unit(Vec3 direction, Vec3 fallback = {0, 1, 0}) {
    const Vec3 unit = normalize(direction);
    return is_finite(unit) && unit != Vec3{} ? unit + Vec3{} : fallback;
}

Vec2 to_uv(Vec4 numbers) { return is_finite({numbers.x, numbers.y}) ? xy(numbers) : Vec2{}; }

Vec3 to_position(Vec4 numbers) {
    if (!is_finite(xyz(numbers))) refuse("a vertex is at no finite position; export it again");
    return xyz(numbers);
}

Color to_color(Vec4 linear, bool opaque) {
    const SrgbTables& tables = srgb_tables();
    return {encode_srgb(tables, linear.x), encode_srgb(tables, linear.y), encode_srgb(tables, linear.z),
            detail::to_channel(opaque ? 255 : linear.w * 255)};
}

VertexTangent to_tangent(Vec4 numbers) {
    const auto pack = [](float value) { return static_cast<int16_t>(round_nearest(value * VertexTangent::one)); };
    const Vec3 unit = clamp(to_unit(xyz(numbers), {1, 0, 0}), {-1, -1, -1}, {1, 1, 1});
    return {pack(unit.x), pack(unit.y), pack(unit.z), pack(numbers.w < 0 ? -1 : 1)};
}

struct Influence {
    uint16_t joint = 0;
    double weight = 0;
};

void add_influence(std::vector<Influence>& influences, float joint, float weight) {
    if (!(weight > 0 && std::isfinite(weight))) return;
    if (!(joint >= 0 && joint <= UINT16_MAX)) refuse("a vertex follows a joint that cannot exist; export it again");
    for (Influence& known : influences) {
        if (known.joint != static_cast<uint16_t>(joint)) continue;
        known.weight += weight;
        return;
    }
    influences.push_back({static_cast<uint16_t>(joint), weight});
}

/// Keeps the four heaviest. A vertex with no weight at all follows the first joint.
VertexJoints to_joints(std::vector<Influence>& influences) {
    if (influences.empty()) influences.push_back({0, 1});
    std::sort(influences.begin(), influences.end(),
              [](Influence a, Influence b) { return a.weight != b.weight ? a.weight > b.weight : a.joint < b.joint; });
    influences.resize(4);
    double total = 0;
    for (const Influence& influence : influences) total += influence.weight;

    // The others are rounded down, so that the heaviest stays so when it takes the rest.
    VertexJoints vertex = {{influences[0].joint}, {VertexJoints::one}};
    for (size_t i = 1; i < 4; ++i) {
        vertex.weights[i] = static_cast<uint16_t>(influences[i].weight / total * VertexJoints::one);
        vertex.joints[i] = vertex.weights[i] > 0 ? influences[i].joint : 0;
        vertex.weights[0] -= vertex.weights[i];
    }
    return vertex;
}

std::vector<VertexJoints> read_joints(const Picks& picks, const Attributes& attributes) {
    std::vector<std::pair<const Numbers*, const Numbers*>> sets;
    for (std::string set = "0"; attributes.contains("JOINTS_" + set); set = std::to_string(sets.size())) {
        sets.emplace_back(&read_attribute(picks, attributes, "JOINTS_" + set),
                          &read_attribute(picks, attributes, "WEIGHTS_" + set));
    }
    std::vector<Influence> influences;
    return gather<VertexJoints>(picks, [&](uint32_t i) {
        influences.clear();
        for (const auto& [joint_set, weight_set] : sets) {
            const Vec4 joints = element_at(*joint_set, i);
            const Vec4 weights = element_at(*weight_set, i);
            for (const auto lane : {&Vec4::x, &Vec4::y, &Vec4::z, &Vec4::w})
                add_influence(influences, joints.*lane, weights.*lane);
        }
        return to_joints(influences);
    });
}

std::vector<MeshVertex> read_vertices(const Picks& picks, const Attributes& attributes, const GeometryDesc& desc) {
    const Numbers& positions = read_attribute(picks, attributes, "POSITION");
    const Numbers& normals = read_attribute(picks, attributes, "NORMAL");
    const Numbers& uvs = read_attribute(picks, attributes, "TEXCOORD_" + std::to_string(desc.uv_sets[0]));
    const Numbers& colors = read_attribute(picks, attributes, "COLOR_0");
    return gather<MeshVertex>(picks, [&](uint32_t i) {
        return MeshVertex{to_position(element_at(positions, i)), to_unit(xyz(element_at(normals, i))),
                          to_uv(element_at(uvs, i)), to_color(element_at(colors, i, {1, 1, 1, 1}), desc.opaque)};
    });
}

Offsets read_offsets(const Picks& picks, const Attributes& target) {
    const Numbers& positions = read_attribute(picks, target, "POSITION");
    const Numbers& normals = read_attribute(picks, target, "NORMAL");
    return {gather<Vec3>(picks, [&](uint32_t i) { return to_position(element_at(positions, i)); }),
            gather<Vec3>(picks, [&](uint32_t i) {
                const Vec3 offset = xyz(element_at(normals, i));
                return is_finite(offset) ? offset : Vec3{};
            })};
}

/// Needs three vertices of its own for each triangle. A target's normals are those of the shape that it makes.
void shade_flat(Geometry& geometry) {
    for (size_t i = 0; i < geometry.vertices.size(); i += 3) {
        MeshVertex* corners = &geometry.vertices[i];
        const auto normal_with = [&](const Vec3* offsets) {
            const auto at = [&](int corner) { return corners[corner].position + offsets[corner]; };
            return to_unit(cross(at(1) - at(0), at(2) - at(0)));
        };
        constexpr Vec3 unmoved[3] = {};
        const Vec3 normal = corners[0].normal = corners[1].normal = corners[2].normal = normal_with(unmoved);
        for (Offsets& target : geometry.targets) {
            std::fill_n(&target.normals[i], 3, normal_with(&target.positions[i]) - normal);
        }
    }
}

void drop_if_zero(std::vector<Vec3>& offsets) {
    if (std::count(offsets.begin(), offsets.end(), Vec3{}) == std::ssize(offsets)) offsets.clear();
}

}  // namespace

Geometry read_geometry(File& file, const tinygltf::Primitive& primitive, const GeometryDesc& desc) {
    const Attributes& attributes = primitive.attributes;
    Picks picks = {file, read_numbers(file, attributes.at("POSITION")).count};
    Geometry geometry = {primitive_of(primitive.mode), read_corners(file, primitive, picks.available)};
    // Where normals are missing, glTF asks for flat shading, and for tangents to be ignored.
    const bool flat = !attributes.contains("NORMAL") && geometry.primitive == MeshPrimitive::Triangles;
    pick_vertices(picks, geometry.indices, !flat);
    check_room(file, picks.sources.size() * (sizeof(MeshVertex) + primitive.targets.size() * 2 * sizeof(Vec3)));

    geometry.vertices = read_vertices(picks, attributes, desc);
    if (desc.uv_sets.size() > 1) {
        const Numbers& uvs = read_attribute(picks, attributes, "TEXCOORD_" + std::to_string(desc.uv_sets[1]));
        geometry.second_uvs = gather<Vec2>(picks, [&](uint32_t i) { return to_uv(element_at(uvs, i)); });
    }
    if (!flat && attributes.contains("TANGENT")) {
        const Numbers& tangents = read_attribute(picks, attributes, "TANGENT");
        geometry.tangents =
            gather<VertexTangent>(picks, [&](uint32_t i) { return to_tangent(element_at(tangents, i)); });
    }
    if (desc.skinned) geometry.joints = read_joints(picks, attributes);
    for (const Attributes& target : primitive.targets) geometry.targets.push_back(read_offsets(picks, target));
    if (flat) shade_flat(geometry);
    for (Offsets& target : geometry.targets) {
        drop_if_zero(target.positions);
        drop_if_zero(target.normals);
    }
    return geometry;
}

}  // namespace rondo::gltf
