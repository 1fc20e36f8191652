#include "render/meshes/drawer.h"

#include <rondo/log.h>

#include "base/hash.h"
#include "shaders/hooked_mesh_shader.h"
#include "shaders/mesh_shader.h"

namespace rondo {
namespace {

struct CameraUniforms {
    Mat4 to_clip;
    Vec3 eye;
    float tick_fraction;
    Vec3 backward;
    float has_perspective;
    Vec3 right;
    float seconds;
    Vec4 pixel;
};

/// It is hashed as bytes.
struct PipelineKey {
    int features;
    int16_t depth_bias;
    bool has_details;
    bool draws_lines;
    bool blended;
    bool writes_depth;
    bool double_sided;
    bool mirrored;
};

static_assert(__has_unique_object_representations(PipelineKey));

int features_of(const MeshBatch& batch, int pass_features) {
    const Surface& surface = *batch.state.surface;
    const int own = surface.features | (batch.state.skinned ? Skinned : 0);
    const bool may_have_holes = (own & CutOut) != 0 || surface.shader;
    const int shape = own & (Skinned | Morphed | Points | (may_have_holes ? CutOut | ColorMap : 0));
    if (pass_features == Casting) return shape | DepthOnly | Casting | (surface.blended ? Dithered : 0);
    if (batch.is_depth_only) return shape | DepthOnly;
    return (own & Lit) != 0 ? own | pass_features : own;
}

PipelineKey key_of(const MeshBatch& batch, int pass_features) {
    const Surface& surface = *batch.state.surface;
    const bool casts = pass_features == Casting;
    const int decal_bias = surface.is_decal ? -2 : 0;
    return {.features = features_of(batch, pass_features),
            .depth_bias = static_cast<int16_t>(casts ? 2 : decal_bias),
            .has_details = static_cast<bool>(surface.mesh->details),
            .draws_lines = surface.mesh->draws_lines,
            // A batch that is only for depth blends a clear colour, which changes none.
            .blended = surface.blended && !casts,
            .writes_depth = !surface.blended || casts || batch.is_depth_only,
            // A wall with one side still blocks the sun from behind.
            .double_sided = surface.double_sided || casts,
            .mirrored = batch.state.mirrored};
}

gpu::PipelineDesc describe_pipeline(gpu::Shader shader, const PipelineKey& key) {
    using enum gpu::AttributeFormat;
    gpu::PipelineDesc desc = {
        .label = "meshes",
        .shader = shader,
        .buffers = {{.stride = sizeof(MeshVertex)}, {.stride = sizeof(MeshUse), .per_instance = true}},
        .attributes = {{Float3, 0, offsetof(MeshVertex, position)},
                       {Float3, 0, offsetof(MeshVertex, normal)},
                       {Float2, 0, offsetof(MeshVertex, uv)},
                       {Unorm8x4, 0, offsetof(MeshVertex, color)},
                       {Uint2, 1, 0}},
        .primitive = key.draws_lines ? gpu::Primitive::Lines : gpu::Primitive::Triangles,
        .blend = key.blended ? gpu::Blend::Premultiplied : gpu::Blend::Replace,
        .depth = key.writes_depth ? gpu::Depth::TestAndWrite : gpu::Depth::Test,
        .cull_back_faces = !key.double_sided,
        .clockwise_front = key.mirrored,
        .depth_bias = key.depth_bias};
    if (key.has_details) {
        desc.buffers[2] = {sizeof(VertexDetail)};
        desc.attributes[5] = {Float2, 2, offsetof(VertexDetail, second_uv)};
        desc.attributes[6] = {Snorm16x4, 2, offsetof(VertexDetail, tangent)};
    }
    if ((key.features & Skinned) != 0) {
        desc.buffers[3] = {sizeof(VertexJoints)};
        desc.attributes[7] = {Unorm16x4, 3, offsetof(VertexJoints, joints)};
        desc.attributes[8] = {Unorm16x4, 3, offsetof(VertexJoints, weights)};
    }
    return desc;
}

/// One that the driver refuses stays null, so it is reported once.
gpu::Shader shader_for(MeshDrawer& drawer, gpu::Device& device, int features) {
    if (const gpu::Shader* known = find(drawer.shaders, features)) return *known;
    Error error;
    const gpu::Shader shader = gpu::create_shader(device, mesh_shader, error, features);
    if (!shader) log_error("%s", error.message);
    return insert(drawer.shaders, drawer.memory, features, shader);
}

gpu::Pipeline pipeline_for(MeshDrawer& drawer, gpu::Device& device, const PipelineKey& key, Shader own) {
    IdTable<gpu::Pipeline>& pipelines = own ? drawer.hooked.pipelines : drawer.pipelines;
    const uint64_t bits = hash_bytes(&key, sizeof key) ^ own.id;
    if (const gpu::Pipeline* known = find(pipelines, bits)) return *known;
    const gpu::Shader shader = own ? hooked_shader(drawer.hooked, device, hooked_mesh_shader, own, key.features)
                                   : shader_for(drawer, device, key.features);
    const gpu::Pipeline pipeline =
        shader ? gpu::create_pipeline(device, describe_pipeline(shader, key)) : gpu::Pipeline{};
    return insert(pipelines, own ? drawer.hooked.memory : drawer.memory, bits, pipeline);
}

}  // namespace

void draw_meshes(MeshDrawer& drawer, gpu::Device& device, const MeshPass& pass, Span<const MeshBatch> batches) {
    if (batches.count == 0) return;
    const View& view = pass.view;
    const CameraUniforms camera = {pass.from_eye_to_clip,
                                   view.eye,
                                   pass.tick_fraction,
                                   view.backward,
                                   view.has_perspective ? 1.0f : 0.0f,
                                   view.right,
                                   pass.seconds,
                                   with_w(view.right / view.pixels_per_unit, 0)};
    gpu::set_uniforms(device, 0, bytes_in(&camera, 1));

    const MaterialUniforms* material = nullptr;
    for (const MeshBatch& batch : batches) {
        const Surface& surface = *batch.state.surface;
        const gpu::Pipeline pipeline = pipeline_for(drawer, device, key_of(batch, pass.features), surface.shader);
        if (!pipeline) continue;
        if (!material || *material != surface.uniforms) {
            material = &surface.uniforms;
            gpu::set_uniforms(device, 1, bytes_in(material, 1));
        }
        const LoadedMesh& mesh = *surface.mesh;
        const auto& maps = surface.maps;
        gpu::draw(
            device,
            {.pipeline = pipeline,
             .buffers = {{mesh.vertices}, {pass.uses, sizeof(MeshUse) * batch.first}, {mesh.details}, {mesh.joints}},
             .indices = mesh.indices,
             .textures = {maps[0],
                          maps[1],
                          maps[2],
                          maps[3],
                          maps[4],
                          {pass.instances, {.nearest = true}},
                          {pass.tables, {.nearest = true}},
                          {pass.shadow_map, {.compares = true}},
                          surface.extra_image,
                          {},
                          {pass.parameters, {.nearest = true}}},
             .vertex_count = mesh.index_count,
             .instance_count = batch.count});
    }
}

}  // namespace rondo
