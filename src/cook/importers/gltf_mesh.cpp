#include "cook/importers/gltf_mesh.h"

#include <cmath>
#include <numeric>
#include <stdexcept>

#include "cook/importers/image.h"
#include "formats/srgb.h"

namespace rondo {

static Vec2 xy(Vec4 v) { return {v.x, v.y}; }
static Vec3 xyz(Vec4 v) { return {v.x, v.y, v.z}; }

static Image read_texture(Import& import, const Gltf& gltf, int index, bool opaque) {
    if (index < 0) return {};
    const tinygltf::Texture& texture = item_at(gltf.textures, index, "texture");
    if (texture.source < 0) return {};
    const tinygltf::Image& image = item_at(gltf.images, texture.source, "image");
    const std::string label = image.uri.empty() ? std::to_string(texture.source) : '"' + image.uri.substr(0, 200) + '"';
    const Bytes encoded = image.bufferView >= 0 ? read_view(gltf, image.bufferView) : view_of(image.image);
    if (encoded.size == 0)
        refuse("needs the image %s, which is missing or empty; copy it along with the model", label.c_str());

    const bool nearest = texture.sampler >= 0 && item_at(gltf.samplers, texture.sampler, "sampler").magFilter ==
                                                     TINYGLTF_TEXTURE_FILTER_NEAREST;
    try {
        return cook_texture(import, encoded, {nearest ? ImageFilter::Nearest : ImageFilter::Linear, opaque});
    } catch (const std::runtime_error& problem) {
        refuse("its image %s: %s", label.c_str(), problem.what());
    }
}

static void read_uv_transform(const tinygltf::Value& transform, Surface& surface) {
    surface.uv_set = to_int(member_of(transform, "texCoord"), surface.uv_set);
    surface.uv_offset = xy(to_vec4(member_of(transform, "offset"), {}));
    surface.uv_scale = xy(to_vec4(member_of(transform, "scale"), {1, 1}));
    surface.uv_rotation = to_float(member_of(transform, "rotation"), 0);
}

// Returns the index of the base colour's texture, or -1.
static int read_base_color(const tinygltf::Material& source, Surface& surface) {
    const tinygltf::Value& older = extension_of(source.extensions, "KHR_materials_pbrSpecularGlossiness");
    if (older.IsObject()) {
        const tinygltf::Value& texture = member_of(older, "diffuseTexture");
        surface.material.color = to_vec4(member_of(older, "diffuseFactor"), {1, 1, 1, 1});
        surface.uv_set = to_int(member_of(texture, "texCoord"), 0);
        read_uv_transform(member_of(member_of(texture, "extensions"), "KHR_texture_transform"), surface);
        return to_int(member_of(texture, "index"), -1);
    }
    const tinygltf::TextureInfo& texture = source.pbrMetallicRoughness.baseColorTexture;
    surface.material.color = to_vec4(source.pbrMetallicRoughness.baseColorFactor, {1, 1, 1, 1});
    surface.uv_set = texture.texCoord;
    read_uv_transform(extension_of(texture.extensions, "KHR_texture_transform"), surface);
    return texture.index;
}

Surface read_surface(Import& import, const Gltf& gltf, int index) {
    Surface surface;
    if (index < 0) return surface;
    const tinygltf::Material& source = item_at(gltf.materials, index, "material");
    MaterialData& material = surface.material;
    material.unlit = source.extensions.contains("KHR_materials_unlit");
    material.double_sided = source.doubleSided;
    if (source.alphaMode == "MASK") material.alpha_mode = AlphaMode::Mask;
    if (source.alphaMode == "BLEND") material.alpha_mode = AlphaMode::Blend;
    material.alpha_cutoff = static_cast<float>(source.alphaCutoff);

    const bool opaque = material.alpha_mode == AlphaMode::Opaque;
    material.image = read_texture(import, gltf, read_base_color(source, surface), opaque);
    if (opaque) material.color.w = 1;

    // Without its texture, a glow meant for a few spots would cover the whole surface.
    if (source.emissiveTexture.index < 0) {
        const tinygltf::Value& strength = extension_of(source.extensions, "KHR_materials_emissive_strength");
        material.emission =
            xyz(to_vec4(source.emissiveFactor, {})) * to_float(member_of(strength, "emissiveStrength"), 1);
    }
    return surface;
}

bool has_triangles(const tinygltf::Primitive& primitive) {
    return primitive.mode >= TINYGLTF_MODE_TRIANGLES && primitive.mode <= TINYGLTF_MODE_TRIANGLE_FAN &&
           primitive.attributes.contains("POSITION");
}

static Numbers read_attribute(const Gltf& gltf, const tinygltf::Primitive& primitive, const std::string& name) {
    const auto found = primitive.attributes.find(name);
    return found == primitive.attributes.end() ? Numbers{} : read_numbers(gltf, found->second);
}

static Color to_color(Vec4 linear, bool opaque) {
    const SrgbTables& tables = srgb_tables();
    return {encode_srgb(tables, linear.x), encode_srgb(tables, linear.y), encode_srgb(tables, linear.z),
            detail::to_channel(opaque ? 255 : linear.w * 255)};
}

static bool is_finite(Vec3 v) { return std::isfinite(v.x) && std::isfinite(v.y) && std::isfinite(v.z); }

// Exporters leave zeros and NaNs at the corners of triangles that have no area.
static Vec3 to_normal(Vec3 direction) {
    const Vec3 normal = normalize(direction);
    return is_finite(normal) && normal != Vec3{} ? normal : Vec3{0, 1, 0};
}

static std::vector<MeshVertex> read_vertices(const Gltf& gltf, const tinygltf::Primitive& primitive,
                                             const Surface& surface) {
    const Numbers positions = read_attribute(gltf, primitive, "POSITION");
    const Numbers normals = read_attribute(gltf, primitive, "NORMAL");
    const Numbers uvs = read_attribute(gltf, primitive, "TEXCOORD_" + std::to_string(surface.uv_set));
    const Numbers colors = read_attribute(gltf, primitive, "COLOR_0");
    const Vec2 u_axis = from_angle(-surface.uv_rotation);

    std::vector<MeshVertex> vertices(positions.count);
    for (size_t i = 0; i < vertices.size(); ++i) {
        const Vec2 uv = xy(element_at(uvs, i)) * surface.uv_scale;
        vertices[i] = {xyz(element_at(positions, i)), to_normal(xyz(element_at(normals, i))),
                       surface.uv_offset + u_axis * uv.x + perpendicular(u_axis) * uv.y,
                       to_color(element_at(colors, i, {1, 1, 1, 1}), surface.material.alpha_mode == AlphaMode::Opaque)};
        if (!is_finite(vertices[i].position)) refuse("a vertex is at no finite position; export it again");
        if (!is_finite({vertices[i].uv.x, vertices[i].uv.y})) vertices[i].uv = {};
    }
    return vertices;
}

static std::vector<uint32_t> to_triangle_list(std::vector<uint32_t> indices, int mode) {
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

// glTF asks for flat shading where normals are missing, so no two triangles can share a vertex.
static void shade_flat(Triangles& triangles) {
    std::vector<MeshVertex> corners;
    corners.reserve(triangles.indices.size());
    for (const uint32_t index : triangles.indices) corners.push_back(triangles.vertices[index]);
    for (size_t i = 0; i < corners.size(); i += 3) {
        const Vec3 first = corners[i].position;
        const Vec3 normal = to_normal(cross(corners[i + 1].position - first, corners[i + 2].position - first));
        corners[i].normal = corners[i + 1].normal = corners[i + 2].normal = normal;
    }
    triangles.vertices = std::move(corners);
    std::iota(triangles.indices.begin(), triangles.indices.end(), 0);
}

// Primitives often share one large array of vertices, of which each uses a few.
static void drop_unused_vertices(Triangles& triangles) {
    constexpr uint32_t unused = UINT32_MAX;
    std::vector<uint32_t> new_index(triangles.vertices.size(), unused);
    std::vector<MeshVertex> used;
    for (uint32_t& index : triangles.indices) {
        if (new_index[index] == unused) {
            new_index[index] = static_cast<uint32_t>(used.size());
            used.push_back(triangles.vertices[index]);
        }
        index = new_index[index];
    }
    triangles.vertices = std::move(used);
}

Triangles read_triangles(const Gltf& gltf, const tinygltf::Primitive& primitive, const Surface& surface) {
    Triangles triangles = {read_vertices(gltf, primitive, surface), {}};
    const size_t count = triangles.vertices.size();
    std::vector<uint32_t> indices(count);
    std::iota(indices.begin(), indices.end(), 0);
    if (primitive.indices >= 0) indices = read_indices(gltf, primitive.indices);
    for (const uint32_t index : indices) {
        if (index >= count) refuse("a triangle uses vertex %u of only %zu; export it again", index, count);
    }
    triangles.indices = to_triangle_list(std::move(indices), primitive.mode);
    if (primitive.attributes.contains("NORMAL")) {
        drop_unused_vertices(triangles);
    } else {
        shade_flat(triangles);
    }
    return triangles;
}

void mirror(Triangles& triangles) {
    for (MeshVertex& vertex : triangles.vertices) {
        vertex.position.x = -vertex.position.x;
        vertex.normal.x = -vertex.normal.x;
    }
    for (size_t i = 0; i < triangles.indices.size(); i += 3)
        std::swap(triangles.indices[i + 1], triangles.indices[i + 2]);
}

}  // namespace rondo
