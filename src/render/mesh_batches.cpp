#include "render/mesh_batches.h"

#include "assets/assets.h"
#include "formats/model_pose.h"
#include "formats/srgb.h"
#include "render/sort.h"

namespace rondo {
namespace {

/// Points are inside where their dot product with each plane is not negative.
struct Frustum {
    Vec4 planes[6];
};

struct VisibleMesh {
    MeshInstance instance;
    MeshState state;
};

Vec3 xyz(Vec4 v) { return {v.x, v.y, v.z}; }

MeshBuffers upload_mesh(gpu::Device& device, Span<const MeshVertex> vertices, Span<const uint32_t> indices) {
    if (indices.count == 0) return {};
    return {gpu::create_buffer(device, {"mesh", gpu::BufferUse::Vertices, bytes_in(vertices.items, vertices.count)}),
            gpu::create_buffer(device, {"mesh", gpu::BufferUse::Indices, bytes_in(indices.items, indices.count)}),
            indices.count};
}

LoadedModel upload_model(Arena& memory, gpu::Device& device, const ModelData& data, Arena& work) {
    int mesh_count = data.meshes.count;
    for (const ModelPart& part : data.parts) mesh_count += is_deformed(data, part);
    const LoadedModel model = {push_array<MeshBuffers>(memory, mesh_count),
                               push_array<LoadedPart>(memory, data.parts.count)};

    const PlacedPose rest = place_pose(work, data, rest_pose(work, data));
    for (int i = 0; i < data.parts.count; ++i) {
        const ModelPart& part = data.parts[i];
        const MeshData& mesh = data.meshes[part.mesh];
        MeshBuffers& buffers = model.meshes[is_deformed(data, part) ? --mesh_count : part.mesh];
        LoadedPart& loaded = model.parts[i] = {&buffers, &data.materials[mesh.material]};
        Span<const MeshVertex> vertices = mesh.vertices;
        if (is_deformed(data, part)) {
            vertices = pose_vertices(work, data, part, rest);
            for (const MeshVertex& vertex : vertices) grow(loaded.bounds, vertex.position);
            loaded.clockwise = is_mirroring(part.transform);
        } else {
            loaded.transform = part.transform;
            loaded.bounds = {mesh.bounds_min, mesh.bounds_max};
        }
        if (!buffers.vertices) buffers = upload_mesh(device, vertices, mesh.indices);
    }
    return model;
}

const LoadedModel& loaded_model(ModelCache& cache, gpu::Device& device, Model model, Arena& work) {
    if (const LoadedModel* known = find(cache.by_id, model.id)) return *known;
    const size_t mark = work.used;
    const LoadedModel loaded = upload_model(cache.memory, device, model_data(model), work);
    resize_arena(work, mark);
    return insert(cache.by_id, cache.memory, model.id, loaded);
}

Frustum frustum_of(const Mat4& to_clip) {
    const auto& [x, y, z, w] = transpose(to_clip).columns;
    return {{w + x, w - x, w + y, w - y, w + z, w - z}};
}

/// A box with a NaN in it is never visible.
bool may_be_visible(const Frustum& frustum, const MeshInstance& instance, Vec3 center, Vec3 half_size) {
    for (const Vec4& plane : frustum.planes) {
        const Vec3 normal = xyz(plane);
        const Vec3 reach = {absolute(dot(normal, instance.axes[0])), absolute(dot(normal, instance.axes[1])),
                            absolute(dot(normal, instance.axes[2]))};
        if (!(dot(normal, center) + plane.w + dot(reach, half_size) >= 0)) return false;
    }
    return true;
}

MeshInstance make_instance(const Mat4& to_world, const MaterialData& material, const ModelDesc& desc) {
    const Vec4 tint = linear_color(desc.material.color);
    const Vec3 color = xyz(material.color) * xyz(tint);
    // The shader reads one texture, and without its own a glow meant for a few spots would cover the whole surface.
    const Vec3 emission = material.emission_texture.image ? Vec3{} : material.emission;
    const auto& [x, y, z, origin] = to_world.columns;
    return {.axes = {xyz(x), xyz(y), xyz(z)},
            .origin = xyz(origin),
            .color = {color.x, color.y, color.z, material.color.w},
            .emission = {emission.x, emission.y, emission.z, desc.material.emission + material.unlit},
            .lit = material.unlit ? 0.0f : 1.0f,
            .opacity = tint.w,
            .alpha_cutoff = material.alpha_cutoff,
            .shows_alpha = material.alpha_mode == AlphaMode::Blend ? 1.0f : 0.0f};
}

uint64_t opaque_key(const MeshState& state) {
    const uint64_t pipeline = pipeline_index(state);
    return pipeline << 48 | uint64_t{static_cast<uint32_t>(state.image->texture.index)} << 24 |
           static_cast<uint32_t>(state.mesh->vertices.index);
}

uint64_t blended_key(const View& view, Vec3 center) {
    const float depth = view.has_perspective ? distance(view.eye, center) : -center.z;
    // With the sign bit turned over, and the rest too for negative ones, floats sort as integers.
    const uint32_t bits = __builtin_bit_cast(uint32_t, -depth);
    return uint64_t{1} << 56 | (bits >> 31 ? ~bits : bits | 0x80000000);
}

Span<SortItem> collect_visible(ModelCache& models, Textures& textures, gpu::Device& device, const View& view,
                               Arena& work) {
    size_t part_count = 0;
    for (const ModelDraw* draw = view.models.first; draw; draw = draw->next) {
        part_count += loaded_model(models, device, draw->desc.model, work).parts.count;
    }
    Span<SortItem> items = {push_room<SortItem>(work, part_count), 0};
    VisibleMesh* visible = push_room<VisibleMesh>(work, part_count);

    const Frustum frustum = frustum_of(view.to_clip);
    for (const ModelDraw* draw = view.models.first; draw; draw = draw->next) {
        const ModelDesc& desc = draw->desc;
        const LoadedModel& model = loaded_model(models, device, desc.model, work);
        const Mat4 placement = transform_matrix(desc.position * Vec3{1, view.y_sign, 1}, desc.scale, desc.rotation);
        for (const LoadedPart& part : model.parts) {
            const MaterialData& material = *part.material;
            const Mat4 to_world = placement * part.transform;
            const MeshInstance instance = make_instance(to_world, material, desc);
            const Vec3 center = transform_point(to_world, (part.bounds.low + part.bounds.high) / 2);
            const Vec3 half_size = (part.bounds.high - part.bounds.low) / 2;
            if (part.mesh->index_count == 0 || !may_be_visible(frustum, instance, center, half_size)) continue;

            const ImageTexture& image = whole_texture(
                textures, device, desc.material.image ? desc.material.image : material.color_texture.image);
            const bool is_blend = material.alpha_mode == AlphaMode::Blend;
            const MeshState state = {
                .mesh = part.mesh,
                .image = &image,
                .sampling = &material.color_texture,
                .blended = is_blend || desc.material.color.a < 255,
                .cut_out = material.alpha_mode == AlphaMode::Mask || (!is_blend && image.has_holes),
                .double_sided = material.double_sided,
                .mirrored = is_mirroring(to_world) != part.clockwise,
            };
            *visible = {instance, state};
            items.items[items.count++] = {state.blended ? blended_key(view, center) : opaque_key(state), visible++};
        }
    }
    return items;
}

}  // namespace

Vec4 linear_color(Color color) {
    const float* decoded = srgb_tables().decoded;
    return {decoded[color.r], decoded[color.g], decoded[color.b], color.a / 255.0f};
}

void forget_models(ModelCache& cache, gpu::Device& device) {
    for (const auto& entry : cache.by_id.entries) {
        if (!entry.value) continue;
        for (const MeshBuffers& mesh : entry.value->meshes) {
            gpu::destroy_buffer(device, mesh.vertices);
            gpu::destroy_buffer(device, mesh.indices);
        }
    }
    cache.by_id = {};
    resize_arena(cache.memory, 0);
}

MeshBatches batch_meshes(ModelCache& models, Textures& textures, gpu::Device& device, const View& view, Arena& work) {
    const Span<const SortItem> sorted = sort_by_key(collect_visible(models, textures, device, view, work), work);
    const Span<MeshInstance> instances = {push_room<MeshInstance>(work, sorted.count), sorted.count};
    MeshBatch* batches = push_room<MeshBatch>(work, sorted.count);
    int count = 0;
    for (int i = 0; i < sorted.count; ++i) {
        const VisibleMesh& visible = *static_cast<const VisibleMesh*>(sorted[i].value);
        if (count == 0 || batches[count - 1].state != visible.state) batches[count++] = {visible.state, i, 0};
        ++batches[count - 1].count;
        instances[i] = visible.instance;
    }
    return {instances, {batches, count}};
}

}  // namespace rondo
