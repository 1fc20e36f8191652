#include "formats/model_data.h"

#include "formats/cooked_file.h"

namespace rondo {

static constexpr uint16_t model_version = 1;

// Sizes in the file. All are multiples of 4, so that vertices and indices are used where they lie.
static constexpr size_t material_size = 44;
static constexpr size_t empty_mesh_size = 36;
static constexpr size_t vertex_size = 36;
static constexpr size_t part_size = 68;
static_assert(sizeof(MeshVertex) == vertex_size && offsetof(MeshVertex, normal) == 12 &&
              offsetof(MeshVertex, uv) == 24 && offsetof(MeshVertex, color) == 32);

static void write_count(ByteWriter& writer, int count) { write_number<uint32_t>(writer, static_cast<uint32_t>(count)); }

static void write_vec3(ByteWriter& writer, Vec3 v) {
    const float numbers[] = {v.x, v.y, v.z};
    write_bytes(writer, numbers, sizeof numbers);
}

static void write_vec4(ByteWriter& writer, Vec4 v) {
    write_vec3(writer, {v.x, v.y, v.z});
    write_number<float>(writer, v.w);
}

static void write_material(ByteWriter& writer, const MaterialData& material) {
    write_vec4(writer, material.color);
    write_number<uint64_t>(writer, material.image.id);
    write_vec3(writer, material.emission);
    write_number<uint8_t>(writer, material.unlit);
    write_number<uint8_t>(writer, material.double_sided);
    write_number<uint16_t>(writer, static_cast<uint16_t>(material.alpha_mode));
    write_number<float>(writer, material.alpha_cutoff);
}

static void write_mesh(ByteWriter& writer, const MeshData& mesh) {
    write_count(writer, mesh.material);
    write_vec3(writer, mesh.bounds_min);
    write_vec3(writer, mesh.bounds_max);
    write_count(writer, mesh.vertices.count);
    write_bytes(writer, mesh.vertices.items, vertex_size * static_cast<size_t>(mesh.vertices.count));
    write_count(writer, mesh.indices.count);
    write_bytes(writer, mesh.indices.items, sizeof(uint32_t) * static_cast<size_t>(mesh.indices.count));
}

Bytes write_model_file(Arena& arena, const ModelData& model) {
    ByteWriter writer = {arena};
    write_vec3(writer, model.bounds_min);
    write_vec3(writer, model.bounds_max);
    write_count(writer, model.materials.count);
    for (const MaterialData& material : model.materials) write_material(writer, material);
    write_count(writer, model.meshes.count);
    for (const MeshData& mesh : model.meshes) write_mesh(writer, mesh);
    write_count(writer, model.parts.count);
    for (const ModelPart& part : model.parts) {
        write_count(writer, part.mesh);
        for (const Vec4 column : part.transform.columns) write_vec4(writer, column);
    }
    return finish_cooked_file(writer, CookedKind::Model, model_version);
}

// Braces evaluate from left to right.
static Vec3 read_vec3(ByteReader& reader) {
    return {read_number<float>(reader), read_number<float>(reader), read_number<float>(reader)};
}

static Vec4 read_vec4(ByteReader& reader) {
    const Vec3 v = read_vec3(reader);
    return {v.x, v.y, v.z, read_number<float>(reader)};
}

static int read_index(ByteReader& reader, int count) {
    const uint32_t index = read_number<uint32_t>(reader);
    if (index >= static_cast<uint32_t>(count)) reader.failed = true;
    return static_cast<int>(index);
}

template <class T>
static Span<const T> view_array(ByteReader& reader) {
    const int count = read_count(reader, sizeof(T));
    return {reinterpret_cast<const T*>(read_bytes(reader, sizeof(T) * static_cast<size_t>(count)).data), count};
}

static void read_material(ByteReader& reader, MaterialData& material) {
    material.color = read_vec4(reader);
    material.image.id = read_number<uint64_t>(reader);
    material.emission = read_vec3(reader);
    material.unlit = read_number<uint8_t>(reader) != 0;
    material.double_sided = read_number<uint8_t>(reader) != 0;
    const uint16_t alpha_mode = read_number<uint16_t>(reader);
    if (alpha_mode > static_cast<uint16_t>(AlphaMode::Blend)) reader.failed = true;
    material.alpha_mode = static_cast<AlphaMode>(alpha_mode);
    material.alpha_cutoff = read_number<float>(reader);
}

static void read_mesh(ByteReader& reader, int material_count, MeshData& mesh) {
    mesh.material = read_index(reader, material_count);
    mesh.bounds_min = read_vec3(reader);
    mesh.bounds_max = read_vec3(reader);
    mesh.vertices = view_array<MeshVertex>(reader);
    mesh.indices = view_array<uint32_t>(reader);

    bool valid = mesh.indices.count % 3 == 0;
    for (const uint32_t index : mesh.indices) valid &= index < static_cast<uint32_t>(mesh.vertices.count);
    if (!valid) reader.failed = true;
}

bool read_model_file(Bytes file, Arena& arena, ModelData& model, Error& error) {
    ByteReader reader;
    if (!read_payload(file, CookedKind::Model, model_version, arena, reader.bytes, error)) return false;
    model.bounds_min = read_vec3(reader);
    model.bounds_max = read_vec3(reader);

    const Span<MaterialData> materials = push_array<MaterialData>(arena, read_count(reader, material_size));
    for (MaterialData& material : materials) read_material(reader, material);
    const Span<MeshData> meshes = push_array<MeshData>(arena, read_count(reader, empty_mesh_size));
    for (MeshData& mesh : meshes) read_mesh(reader, materials.count, mesh);
    const Span<ModelPart> parts = push_array<ModelPart>(arena, read_count(reader, part_size));
    for (ModelPart& part : parts) {
        part.mesh = read_index(reader, meshes.count);
        for (Vec4& column : part.transform.columns) column = read_vec4(reader);
    }

    model.materials = materials;
    model.meshes = meshes;
    model.parts = parts;
    return !reader.failed || fail(error, "it is damaged: a count or an index is out of range");
}

}  // namespace rondo
