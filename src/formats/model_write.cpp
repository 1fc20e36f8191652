#include <string.h>

#include "formats/cooked_file.h"
#include "formats/model_data.h"

namespace rondo {

// Everything starts at a multiple of 4, so that the reader can use arrays where they lie.
static void write_padding(ByteWriter& writer) {
    while (written_bytes(writer).size % 4 != 0) write_number<uint8_t>(writer, 0);
}

static void write_int(ByteWriter& writer, int value) { write_number<int32_t>(writer, value); }

template <class T>
static void write_array(ByteWriter& writer, Span<const T> items) {
    write_int(writer, items.count);
    write_bytes(writer, items.items, sizeof(T) * static_cast<size_t>(items.count));
}

template <class T>
static void write_list(ByteWriter& writer, Span<const T> items, void (*write_item)(ByteWriter&, const T&)) {
    write_int(writer, items.count);
    for (const T& item : items) write_item(writer, item);
}

static void write_name(ByteWriter& writer, const char* name) {
    write_array<char>(writer, {name, static_cast<int>(strlen(name)) + 1});
    write_padding(writer);
}

static void write_texture(ByteWriter& writer, const MaterialTexture& texture) {
    write_number<uint64_t>(writer, texture.image.id);
    if (!texture.image) return;
    write_number<Vec2>(writer, texture.transform.u_axis);
    write_number<Vec2>(writer, texture.transform.v_axis);
    write_number<Vec2>(writer, texture.transform.offset);
    write_number<uint8_t>(writer, texture.second_uvs);
    write_number<uint8_t>(writer, texture.mipmaps);
    write_number<uint8_t>(writer, static_cast<uint8_t>(texture.wrap_u));
    write_number<uint8_t>(writer, static_cast<uint8_t>(texture.wrap_v));
}

static void write_material(ByteWriter& writer, const MaterialData& material) {
    write_name(writer, material.name);
    write_number<Vec4>(writer, material.color);
    write_number<float>(writer, material.metallic);
    write_number<float>(writer, material.roughness);
    write_number<float>(writer, material.normal_scale);
    write_number<float>(writer, material.occlusion_strength);
    write_number<Vec3>(writer, material.emission);
    for (const auto slot : texture_slots) write_texture(writer, material.*slot);
    write_number<uint8_t>(writer, material.unlit);
    write_number<uint8_t>(writer, material.double_sided);
    write_number<uint16_t>(writer, static_cast<uint16_t>(material.alpha_mode));
    write_number<float>(writer, material.alpha_cutoff);
}

static void write_indices(ByteWriter& writer, const MeshData& mesh) {
    if (mesh.vertices.count > max_short_indexed_vertices) return write_array(writer, mesh.indices);
    write_int(writer, mesh.indices.count);
    for (const uint32_t index : mesh.indices) write_number<uint16_t>(writer, static_cast<uint16_t>(index));
    write_padding(writer);
}

static void write_target(ByteWriter& writer, const MorphTarget& target) {
    write_name(writer, target.name);
    write_array(writer, target.positions);
    write_array(writer, target.normals);
    write_number<Vec3>(writer, target.reach.low);
    write_number<Vec3>(writer, target.reach.high);
}

static void write_mesh(ByteWriter& writer, const MeshData& mesh) {
    write_int(writer, static_cast<int>(mesh.primitive) << material_index_bits | mesh.material);
    write_number<Vec3>(writer, mesh.bounds_min);
    write_number<Vec3>(writer, mesh.bounds_max);
    write_array(writer, mesh.vertices);
    write_indices(writer, mesh);
    write_array(writer, mesh.second_uvs);
    write_array(writer, mesh.tangents);
    write_array(writer, mesh.joints);
    write_array(writer, mesh.joint_bounds);
    write_list(writer, mesh.targets, write_target);
}

static void write_node(ByteWriter& writer, const ModelNode& node) {
    write_name(writer, node.name);
    write_int(writer, node.parent);
    write_number<Vec3>(writer, node.rest.position);
    write_number<Quat>(writer, node.rest.rotation);
    write_number<Vec3>(writer, node.rest.scale);
    write_number<Vec3>(writer, node.rest.shear);
    write_int(writer, node.first_weight);
    write_int(writer, node.weight_count);
}

static void write_skin(ByteWriter& writer, const SkinData& skin) { write_array(writer, skin.joints); }

static void write_part(ByteWriter& writer, const ModelPart& part) {
    write_int(writer, part.mesh);
    write_number<Mat4>(writer, part.transform);
    write_int(writer, part.node);
    write_int(writer, part.skin);
}

static void write_animation(ByteWriter& writer, const AnimationData& animation) {
    write_name(writer, animation.name);
    write_number<float>(writer, animation.duration);
    write_int(writer, animation.channels.count);
    Span<const float> last_times;
    for (const AnimationChannel& channel : animation.channels) {
        write_int(writer, channel.node);
        write_number<uint16_t>(writer, static_cast<uint16_t>(channel.property));
        write_number<uint16_t>(writer, static_cast<uint16_t>(channel.interpolation));
        const bool repeated = channel.times.items == last_times.items && channel.times.count == last_times.count;
        write_array(writer, repeated ? Span<const float>() : channel.times);
        write_array(writer, channel.values);
        last_times = channel.times;
    }
}

static void write_payload(ByteWriter& writer, const ModelData& model) {
    write_number<Vec3>(writer, model.bounds_min);
    write_number<Vec3>(writer, model.bounds_max);
    write_list(writer, model.materials, write_material);
    write_list(writer, model.meshes, write_mesh);
    write_array(writer, model.weights);
    write_list(writer, model.nodes, write_node);
    write_list(writer, model.skins, write_skin);
    write_list(writer, model.parts, write_part);
    write_list(writer, model.animations, write_animation);
}

Bytes write_model_file(Arena& arena, const ModelData& model) {
    ByteWriter writer = {arena};
    write_payload(writer, model);
    const size_t payload_size = written_bytes(writer).size;
    const Bytes packed = finish_cooked_file(writer, CookedKind::Model, model_version);
    if (packed.size <= payload_size / 2) return packed;

    // LZ4 saves little on smooth surfaces, and unpacking would triple the time that they take to load.
    resize_arena(arena, writer.start);
    write_payload(writer, model);
    return finish_cooked_file(writer, CookedKind::Model, model_version, Compression::None);
}

}  // namespace rondo
