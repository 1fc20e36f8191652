#include "formats/cooked_file.h"
#include "formats/model_data.h"

namespace rondo {

// Arrays of these are used where they lie in the file.
static_assert(sizeof(MeshVertex) == 36 && offsetof(MeshVertex, normal) == 12 && offsetof(MeshVertex, uv) == 24 &&
              offsetof(MeshVertex, color) == 32);
static_assert(sizeof(VertexTangent) == 8 && sizeof(VertexJoints) == 16 && offsetof(VertexJoints, weights) == 8);
static_assert(sizeof(PointBounds) == 24 && sizeof(SkinJoint) == 68 && offsetof(SkinJoint, inverse_bind) == 4);

namespace {

struct ModelReader : ByteReader {
    Arena& arena;
    const ModelData& model;  ///< As far as it has been read. Each list refers only to earlier ones.
};

/// Whether all is well so far, and so whether the indices that have been read can be followed.
bool require(ByteReader& reader, bool condition) {
    reader.failed |= !condition;
    return !reader.failed;
}

int read_int(ByteReader& reader, int least, int most) {
    const int value = read_number<int32_t>(reader);
    require(reader, value >= least && value <= most);
    return value;
}

template <class Stored, class Enum>
Enum read_enum(ByteReader& reader, Enum last) {
    const Stored value = read_number<Stored>(reader);
    return static_cast<Enum>(require(reader, value <= static_cast<Stored>(last)) ? value : 0);
}

template <class T>
Span<const T> view_array(ByteReader& reader) {
    const int count = read_count(reader, sizeof(T));
    const Bytes bytes = read_bytes(reader, align_up(sizeof(T) * static_cast<size_t>(count), 4));
    return {reinterpret_cast<const T*>(bytes.data), reader.failed ? 0 : count};
}

template <class T>
Span<const T> view_stream(ByteReader& reader, const MeshData& mesh) {
    const Span<const T> stream = view_array<T>(reader);
    require(reader, stream.count == 0 || stream.count == mesh.vertices.count);
    return stream;
}

/// `least_size` is what an item takes in the file, and keeps a false count from filling the arena.
template <class T>
Span<T> push_list(ModelReader& reader, size_t least_size) {
    return push_array<T>(reader.arena, read_count(reader, least_size));
}

const char* read_name(ByteReader& reader) {
    const Span<const char> name = view_array<char>(reader);
    return require(reader, name.count > 0 && name[name.count - 1] == 0) ? name.items : "";
}

// At -O2, g++ vectorises only loops of a known length, hence the blocks.
template <class T>
T largest_of(const T* numbers, size_t count) {
    constexpr size_t block = 16 / sizeof(T);
    T lanes[block] = {};
    size_t i = 0;
    for (; i + block <= count; i += block) {
        for (size_t lane = 0; lane < block; ++lane) lanes[lane] = max(lanes[lane], numbers[i + lane]);
    }
    T largest = 0;
    for (const T lane : lanes) largest = max(largest, lane);
    for (; i < count; ++i) largest = max(largest, numbers[i]);
    return largest;
}

void widen(const uint16_t* __restrict narrow, size_t count, uint32_t* __restrict wide) {
    constexpr size_t block = 8;
    size_t i = 0;
    for (; i + block <= count; i += block) {
        for (size_t lane = 0; lane < block; ++lane) wide[i + lane] = narrow[i + lane];
    }
    for (; i < count; ++i) wide[i] = narrow[i];
}

template <class T>
Span<const T> view_indices(ByteReader& reader, int vertex_count) {
    const Span<const T> indices = view_array<T>(reader);
    const int64_t largest = largest_of(indices.items, static_cast<size_t>(indices.count));
    require(reader, indices.count == 0 || largest < vertex_count);
    return indices;
}

Span<const uint32_t> read_indices(ModelReader& reader, int vertex_count) {
    if (vertex_count > max_short_indexed_vertices) return view_indices<uint32_t>(reader, vertex_count);
    const Span<const uint16_t> narrow = view_indices<uint16_t>(reader, vertex_count);
    const auto count = static_cast<size_t>(narrow.count);
    auto* wide = reinterpret_cast<uint32_t*>(push_uninitialized(reader.arena, count * sizeof(uint32_t), 4));
    widen(narrow.items, count, wide);
    return {wide, narrow.count};
}

void read_texture(ByteReader& reader, MaterialTexture& texture) {
    texture.image.id = read_number<uint64_t>(reader);
    if (!texture.image) return;
    texture.transform.u_axis = read_number<Vec2>(reader);
    texture.transform.v_axis = read_number<Vec2>(reader);
    texture.transform.offset = read_number<Vec2>(reader);
    texture.second_uvs = read_number<uint8_t>(reader) != 0;
    texture.mipmaps = read_number<uint8_t>(reader) != 0;
    texture.wrap_u = read_enum<uint8_t>(reader, TextureWrap::Mirror);
    texture.wrap_v = read_enum<uint8_t>(reader, TextureWrap::Mirror);
}

Span<const MaterialData> read_materials(ModelReader& reader) {
    const Span<MaterialData> materials = push_list<MaterialData>(reader, 100);
    for (MaterialData& material : materials) {
        material.name = read_name(reader);
        material.color = read_number<Vec4>(reader);
        material.metallic = read_number<float>(reader);
        material.roughness = read_number<float>(reader);
        material.normal_scale = read_number<float>(reader);
        material.occlusion_strength = read_number<float>(reader);
        material.emission = read_number<Vec3>(reader);
        for (const auto slot : texture_slots) read_texture(reader, material.*slot);
        require(reader, !material.color_texture.second_uvs);
        material.unlit = read_number<uint8_t>(reader) != 0;
        material.double_sided = read_number<uint8_t>(reader) != 0;
        material.alpha_mode = read_enum<uint16_t>(reader, AlphaMode::Blend);
        material.alpha_cutoff = read_number<float>(reader);
    }
    return materials;
}

Span<const MorphTarget> read_targets(ModelReader& reader, const MeshData& mesh) {
    const Span<MorphTarget> targets = push_list<MorphTarget>(reader, 40);
    for (MorphTarget& target : targets) {
        target.name = read_name(reader);
        target.positions = view_stream<Vec3>(reader, mesh);
        target.normals = view_stream<Vec3>(reader, mesh);
        target.reach = read_number<PointBounds>(reader);
    }
    return targets;
}

int largest_joint(Span<const VertexJoints> vertices) {
    uint16_t lanes[4] = {};
    for (const VertexJoints& vertex : vertices) {
        for (int lane = 0; lane < 4; ++lane) lanes[lane] = max(lanes[lane], vertex.joints[lane]);
    }
    return vertices.count == 0 ? -1 : largest_of(lanes, 4);
}

void require_second_uvs(ModelReader& reader, const MeshData& mesh) {
    if (reader.failed || mesh.second_uvs.count == mesh.vertices.count) return;
    for (const auto slot : texture_slots) require(reader, !(reader.model.materials[mesh.material].*slot).second_uvs);
}

void read_material_and_primitive(ModelReader& reader, MeshData& mesh) {
    const uint32_t both = read_number<uint32_t>(reader);
    mesh.material = static_cast<int>(both & ((1 << material_index_bits) - 1));
    const auto primitive = static_cast<MeshPrimitive>(both >> material_index_bits);
    if (require(reader, mesh.material < reader.model.materials.count && primitive <= MeshPrimitive::Points)) {
        mesh.primitive = primitive;
    }
}

Span<const MeshData> read_meshes(ModelReader& reader) {
    const Span<MeshData> meshes = push_list<MeshData>(reader, 56);
    for (MeshData& mesh : meshes) {
        read_material_and_primitive(reader, mesh);
        mesh.bounds_min = read_number<Vec3>(reader);
        mesh.bounds_max = read_number<Vec3>(reader);
        mesh.vertices = view_array<MeshVertex>(reader);
        mesh.indices = read_indices(reader, mesh.vertices.count);
        require(reader, mesh.indices.count % corner_count(mesh.primitive) == 0);
        mesh.second_uvs = view_stream<Vec2>(reader, mesh);
        require_second_uvs(reader, mesh);
        mesh.tangents = view_stream<VertexTangent>(reader, mesh);
        mesh.joints = view_stream<VertexJoints>(reader, mesh);
        mesh.joint_bounds = view_array<PointBounds>(reader);
        require(reader, largest_joint(mesh.joints) < mesh.joint_bounds.count);
        mesh.targets = read_targets(reader, mesh);
    }
    return meshes;
}

Span<const ModelNode> read_nodes(ModelReader& reader) {
    const Span<ModelNode> nodes = push_list<ModelNode>(reader, 72);
    for (int i = 0; i < nodes.count; ++i) {
        ModelNode& node = nodes[i];
        node.name = read_name(reader);
        node.parent = read_int(reader, -1, i - 1);
        node.rest.position = read_number<Vec3>(reader);
        node.rest.rotation = read_number<Quat>(reader);
        node.rest.scale = read_number<Vec3>(reader);
        node.rest.shear = read_number<Vec3>(reader);
        node.first_weight = read_int(reader, 0, reader.model.weights.count);
        if (reader.failed) break;
        node.weight_count = read_int(reader, 0, reader.model.weights.count - node.first_weight);
    }
    return nodes;
}

Span<const SkinData> read_skins(ModelReader& reader) {
    const Span<SkinData> skins = push_list<SkinData>(reader, 4);
    for (SkinData& skin : skins) {
        skin.joints = view_array<SkinJoint>(reader);
        for (const SkinJoint& joint : skin.joints)
            require(reader, joint.node >= 0 && joint.node < reader.model.nodes.count);
    }
    return skins;
}

Span<const ModelPart> read_parts(ModelReader& reader) {
    const ModelData& model = reader.model;
    const Span<ModelPart> parts = push_list<ModelPart>(reader, 76);
    for (ModelPart& part : parts) {
        part.mesh = read_int(reader, 0, model.meshes.count - 1);
        part.transform = read_number<Mat4>(reader);
        part.node = read_int(reader, -1, model.nodes.count - 1);
        part.skin = read_int(reader, -1, model.skins.count - 1);
        if (reader.failed) break;

        const MeshData& mesh = model.meshes[part.mesh];
        require(reader, mesh.targets.count <= (part.node < 0 ? 0 : model.nodes[part.node].weight_count));
        if (part.skin < 0) continue;
        require(reader, mesh.joints.count > 0 && mesh.joint_bounds.count <= model.skins[part.skin].joints.count);
    }
    return parts;
}

void read_channel(ModelReader& reader, Span<const float>& last_times, AnimationChannel& channel) {
    channel.node = read_int(reader, 0, reader.model.nodes.count - 1);
    channel.property = read_enum<uint16_t>(reader, AnimatedProperty::Weights);
    channel.interpolation = read_enum<uint16_t>(reader, Interpolation::Cubic);
    const Span<const float> times = view_array<float>(reader);
    for (int i = 1; i < times.count; ++i) require(reader, times.items[i - 1] <= times.items[i]);
    channel.times = last_times = times.count > 0 ? times : last_times;
    channel.values = view_array<float>(reader);
    if (!require(reader, channel.times.count > 0)) return;

    const int64_t width = value_width(channel.property, reader.model.nodes[channel.node].weight_count);
    require(reader, channel.values.count == width * values_per_key(channel.interpolation) * channel.times.count);
}

Span<const AnimationData> read_animations(ModelReader& reader) {
    const Span<AnimationData> animations = push_list<AnimationData>(reader, 16);
    for (AnimationData& animation : animations) {
        animation.name = read_name(reader);
        animation.duration = read_number<float>(reader);
        require(reader, animation.duration >= 0 && __builtin_isfinite(animation.duration));
        const Span<AnimationChannel> channels = push_list<AnimationChannel>(reader, 16);
        Span<const float> last_times;
        for (AnimationChannel& channel : channels) read_channel(reader, last_times, channel);
        animation.channels = channels;
    }
    return animations;
}

}  // namespace

bool read_model_file(Bytes file, Arena& arena, ModelData& model, Error& error) {
    ModelReader reader = {{}, arena, model};
    if (!read_payload(file, CookedKind::Model, model_version, arena, reader.bytes, error)) return false;
    model.bounds_min = read_number<Vec3>(reader);
    model.bounds_max = read_number<Vec3>(reader);
    model.materials = read_materials(reader);
    model.meshes = read_meshes(reader);
    model.weights = view_array<float>(reader);
    model.nodes = read_nodes(reader);
    model.skins = read_skins(reader);
    model.parts = read_parts(reader);
    model.animations = read_animations(reader);
    return !reader.failed || fail(error, "it is damaged: a count or an index is out of range");
}

}  // namespace rondo
