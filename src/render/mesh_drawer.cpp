#include "render/mesh_drawer.h"

#include "shaders/cut_out_mesh_shader.h"
#include "shaders/mesh_shader.h"

namespace rondo {
namespace {

struct MeshUniforms {
    Mat4 to_clip;
    Vec4 eye;
    Vec4 to_sun;
    Vec4 sun;
    Vec4 sky;
    Vec4 ground;
    Vec4 fog_color;
    Vec4 fog_ramp;
};

struct UvUniforms {
    Vec2 u_axis;
    Vec2 v_axis;
    Vec2 offset;
    Vec2 padding = {};
};

void set_uv_transform(gpu::Device& device, const UvTransform& transform) {
    const UvUniforms uniforms = {transform.u_axis, transform.v_axis, transform.offset};
    gpu::set_uniforms(device, 1, bytes_in(&uniforms, 1));
}

gpu::Wrap wrap_of(TextureWrap wrap) {
    return wrap == TextureWrap::Clamp    ? gpu::Wrap::Clamp
           : wrap == TextureWrap::Mirror ? gpu::Wrap::Mirror
                                         : gpu::Wrap::Repeat;
}

gpu::Sampler sampler_of(const MeshState& state) {
    const MaterialTexture& texture = *state.sampling;
    return {.nearest = state.image->nearest,
            .mipmaps = texture.mipmaps,
            .wrap_u = wrap_of(texture.wrap_u),
            .wrap_v = wrap_of(texture.wrap_v)};
}

MeshUniforms uniforms_of(const View& view) {
    const LightingDesc& lighting = view.lighting;
    const Vec3 to_sun = -normalize(lighting.sun_direction);
    const float fog_depth = lighting.fog_end - lighting.fog_start;
    return {.to_clip = view.to_clip,
            .eye = {view.eye.x, view.eye.y, view.eye.z},
            .to_sun = {to_sun.x, to_sun.y, to_sun.z},
            .sun = linear_color(lighting.sun_color) * lighting.sun_intensity,
            .sky = linear_color(lighting.sky_color),
            .ground = linear_color(lighting.ground_color),
            .fog_color = linear_color(lighting.fog_color),
            .fog_ramp = fog_depth > 0 ? Vec4{1, -lighting.fog_start} / fog_depth : Vec4{}};
}

gpu::PipelineDesc describe_pipeline(gpu::Shader shader, const MeshState& state) {
    using enum gpu::AttributeFormat;
    return {.label = "meshes",
            .shader = shader,
            .buffers = {{.stride = sizeof(MeshVertex)}, {.stride = sizeof(MeshInstance), .per_instance = true}},
            .attributes = {{Float3, 0, offsetof(MeshVertex, position)},
                           {Float3, 0, offsetof(MeshVertex, normal)},
                           {Float2, 0, offsetof(MeshVertex, uv)},
                           {Unorm8x4, 0, offsetof(MeshVertex, color)},
                           {Float3, 1, offsetof(MeshInstance, axes[0])},
                           {Float3, 1, offsetof(MeshInstance, axes[1])},
                           {Float3, 1, offsetof(MeshInstance, axes[2])},
                           {Float3, 1, offsetof(MeshInstance, origin)},
                           {Float4, 1, offsetof(MeshInstance, color)},
                           {Float4, 1, offsetof(MeshInstance, emission)},
                           {Float4, 1, offsetof(MeshInstance, lit)}},
            .blend = state.blended ? gpu::Blend::Premultiplied : gpu::Blend::Replace,
            .depth = state.blended ? gpu::Depth::Test : gpu::Depth::TestAndWrite,
            .cull_back_faces = !state.double_sided,
            .clockwise_front = state.mirrored};
}

}  // namespace

bool start_mesh_drawer(MeshDrawer& drawer, gpu::Device& device, Error& error) {
    drawer.stream = gpu::create_buffer(device, {.label = "mesh instances", .use = gpu::BufferUse::Stream});
    // A shader that can discard stops the GPU from testing depth early, so it is one of its own.
    const gpu::Shader solid = gpu::create_shader(device, mesh_shader, error);
    const gpu::Shader cut_out = gpu::create_shader(device, cut_out_mesh_shader, error);
    if (!solid || !cut_out) return false;
    for (int bits = 0; bits < mesh_pipeline_count; ++bits) {
        const auto has = [&](int bit) { return (bits >> bit & 1) != 0; };
        const MeshState state = {.blended = has(0), .cut_out = has(1), .double_sided = has(2), .mirrored = has(3)};
        drawer.pipelines[pipeline_index(state)] =
            gpu::create_pipeline(device, describe_pipeline(state.cut_out ? cut_out : solid, state));
    }
    return true;
}

void draw_meshes(const MeshDrawer& drawer, gpu::Device& device, const View& view, Span<const MeshBatch> batches,
                 int first_instance) {
    if (batches.count == 0) return;
    const MeshUniforms uniforms = uniforms_of(view);
    gpu::set_uniforms(device, 0, bytes_in(&uniforms, 1));
    const UvTransform* uv_transform = nullptr;
    for (const auto& [state, first, count] : batches) {
        if (!uv_transform || *uv_transform != state.sampling->transform) {
            uv_transform = &state.sampling->transform;
            set_uv_transform(device, *uv_transform);
        }
        gpu::draw(device, {.pipeline = drawer.pipelines[pipeline_index(state)],
                           .buffers = {{state.mesh->vertices},
                                       {drawer.stream, sizeof(MeshInstance) * (first_instance + first)}},
                           .indices = state.mesh->indices,
                           .textures = {{state.image->texture, sampler_of(state)}},
                           .vertex_count = state.mesh->index_count,
                           .instance_count = count});
    }
}

}  // namespace rondo
