#include "render/mesh_batches.h"

#include "assets/assets.h"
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

MeshBuffers upload_mesh(gpu::Device& device, const MeshData& mesh) {
    if (mesh.indices.count == 0) return {};
    return {
        gpu::create_buffer(device,
                           {"mesh", gpu::BufferUse::Vertices, bytes_in(mesh.vertices.items, mesh.vertices.count)}),
        gpu::create_buffer(device, {"mesh", gpu::BufferUse::Indices, bytes_in(mesh.indices.items, mesh.indices.count)}),
        mesh.indices.count};
}

const LoadedModel& loaded_model(ModelCache& cache, gpu::Device& device, Model model) {
    if (const LoadedModel* known = find(cache.by_id, model.id)) return *known;
    const ModelData& data = model_data(model);
    const Span<MeshBuffers> meshes = push_array<MeshBuffers>(cache.memory, data.meshes.count);
    for (int i = 0; i < meshes.count; ++i) meshes[i] = upload_mesh(device, data.meshes[i]);
    return insert(cache.by_id, cache.memory, model.id, {&data, meshes});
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
    const Vec4 tint = linear_color(desc.color);
    const Vec3 color = xyz(material.color) * xyz(tint);
    const auto& [x, y, z, origin] = to_world.columns;
    return {.axes = {xyz(x), xyz(y), xyz(z)},
            .origin = xyz(origin),
            .color = {color.x, color.y, color.z, material.color.w},
            .emission = {material.emission.x, material.emission.y, material.emission.z, desc.emission + material.unlit},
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
        part_count += loaded_model(models, device, draw->desc.model).data->parts.count;
    }
    Span<SortItem> items = {push_room<SortItem>(work, part_count), 0};
    VisibleMesh* visible = push_room<VisibleMesh>(work, part_count);

    const Frustum frustum = frustum_of(view.to_clip);
    for (const ModelDraw* draw = view.models.first; draw; draw = draw->next) {
        const ModelDesc& desc = draw->desc;
        const LoadedModel& model = loaded_model(models, device, desc.model);
        const Mat4 placement = transform_matrix(desc.position * Vec3{1, view.y_sign, 1}, desc.scale, desc.rotation);
        for (const ModelPart& part : model.data->parts) {
            const MeshData& mesh = model.data->meshes[part.mesh];
            const MaterialData& material = model.data->materials[mesh.material];
            const Mat4 to_world = placement * part.transform;
            const MeshInstance instance = make_instance(to_world, material, desc);
            const Vec3 center = transform_point(to_world, (mesh.bounds_min + mesh.bounds_max) / 2);
            const Vec3 half_size = (mesh.bounds_max - mesh.bounds_min) / 2;
            if (mesh.indices.count == 0 || !may_be_visible(frustum, instance, center, half_size)) continue;

            const ImageTexture& image = whole_texture(textures, device, desc.image ? desc.image : material.image);
            const bool is_blend = material.alpha_mode == AlphaMode::Blend;
            const MeshState state = {
                .mesh = &model.meshes[part.mesh],
                .image = &image,
                .blended = is_blend || desc.color.a < 255,
                .cut_out = material.alpha_mode == AlphaMode::Mask || (!is_blend && image.has_holes),
                .double_sided = material.double_sided,
                .mirrored = dot(cross(instance.axes[0], instance.axes[1]), instance.axes[2]) < 0,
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
