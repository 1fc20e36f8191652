#include "render/meshes/models.h"

#include "assets/assets.h"
#include "render/meshes/own_models.h"
#include "render/storage.h"

namespace rondo {

template <class T>
static gpu::Buffer upload_stream(gpu::Device& device, Span<T> items, gpu::BufferUse use = gpu::BufferUse::Vertices) {
    if (items.count == 0) return {};
    return gpu::create_buffer(device, {"mesh", use, bytes_in(items.items, items.count)});
}

static Span<VertexDetail> gather_details(const MeshData& mesh, Arena& work) {
    const Span<VertexDetail> details = push_array<VertexDetail>(work, max(mesh.second_uvs.count, mesh.tangents.count));
    for (int i = 0; i < mesh.second_uvs.count; ++i) details[i].second_uv = mesh.second_uvs[i];
    for (int i = 0; i < mesh.tangents.count; ++i) details[i].tangent = mesh.tangents[i];
    return details;
}

static int append_offsets(Tables& tables, Span<const Vec3> offsets) {
    const int first = offsets.count > 0 ? tables.used : -1;
    for (const Vec3 offset : offsets) append_texel(tables, with_w(offset, 0));
    return first;
}

template <class T>
static Span<const T> with_each_twice(Span<const T> items, Arena& work) {
    const Span<T> pairs = {push_room<T>(work, 2 * items.count), 2 * items.count};
    for (int i = 0; i < pairs.count; ++i) pairs[i] = items[i / 2];
    return pairs;
}

/// Morph targets stay as they are: the vertex shader halves its index for them.
static MeshData points_as_lines(MeshData mesh, Arena& work) {
    const Span<uint32_t> ends = push_array<uint32_t>(work, 2 * mesh.indices.count);
    for (int i = 0; i < ends.count; ++i) ends[i] = 2 * mesh.indices[i / 2] + i % 2;
    mesh.indices = ends;
    mesh.vertices = with_each_twice(mesh.vertices, work);
    mesh.second_uvs = with_each_twice(mesh.second_uvs, work);
    mesh.tangents = with_each_twice(mesh.tangents, work);
    mesh.joints = with_each_twice(mesh.joints, work);
    return mesh;
}

static LoadedMesh upload_mesh(MeshData mesh, Arena& memory, Tables& tables, gpu::Device& device, Arena& work) {
    const Span<TargetTables> targets = push_array<TargetTables>(memory, mesh.targets.count);
    if (mesh.indices.count == 0) return {.targets = targets};
    for (int i = 0; i < targets.count; ++i) {
        targets[i] = {append_offsets(tables, mesh.targets[i].positions),
                      append_offsets(tables, mesh.targets[i].normals)};
    }
    if (mesh.primitive == MeshPrimitive::Points) mesh = points_as_lines(mesh, work);
    return {.vertices = upload_stream(device, mesh.vertices),
            .indices = upload_stream(device, mesh.indices, gpu::BufferUse::Indices),
            .details = upload_stream(device, gather_details(mesh, work)),
            .joints = upload_stream(device, mesh.joints),
            .index_count = mesh.indices.count,
            .targets = targets,
            .draws_lines = mesh.primitive != MeshPrimitive::Triangles};
}

const LoadedModel& loaded_model(ModelCache& cache, Tables& tables, gpu::Device& device, Model model, Arena& work) {
    if (const LoadedModel* known = find(cache.by_id, model.id)) return *known;
    RONDO_ASSERT(tables.used == tables.lasting);
    const size_t mark = work.used;
    const ModelData* own = find_own_model(model);
    const ModelData& data = own ? *own : model_data(model);
    LoadedModel loaded = {&data, push_array<LoadedMesh>(cache.memory, data.meshes.count)};
    for (int i = 0; i < data.meshes.count; ++i) {
        loaded.meshes[i] = upload_mesh(data.meshes[i], cache.memory, tables, device, work);
    }
    loaded.rest = pose_model(loaded, place_pose(work, data, rest_pose(work, data)), tables, cache.memory);
    tables.lasting = tables.used;
    resize_arena(work, mark);
    return insert(cache.by_id, cache.memory, model.id, loaded);
}

void forget_models(ModelCache& cache, Tables& tables, gpu::Device& device) {
    for (const auto& entry : cache.by_id.entries) {
        if (!entry.value) continue;
        for (const LoadedMesh& mesh : entry.value->meshes) {
            const gpu::Buffer buffers[] = {mesh.vertices, mesh.indices, mesh.details, mesh.joints};
            for (const gpu::Buffer buffer : buffers) gpu::destroy_buffer(device, buffer);
        }
    }
    cache.by_id = {};
    cache.missing_animations = {};
    resize_arena(cache.memory, 0);
    tables.used = tables.lasting = 0;
}

}  // namespace rondo
