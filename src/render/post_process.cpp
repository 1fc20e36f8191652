#include "render/post_process.h"

#include "shaders/post_process_shader.h"

namespace rondo {
namespace {

struct EffectUniforms {
    Vec4 parameters[4];
    Vec2 size;
    float seconds;
    float least_alpha;  ///< The screen stays opaque, whatever the shader returns.
};

gpu::Pipeline pipeline_for(GameShaders& shaders, gpu::Device& device, Shader effect) {
    if (const gpu::Pipeline* known = find(shaders.pipelines, effect.id)) return *known;
    const gpu::PipelineDesc desc = {"post-process", hooked_shader(shaders, device, post_process_shader, effect)};
    return insert(shaders.pipelines, shaders.memory, effect.id,
                  desc.shader ? gpu::create_pipeline(device, desc) : gpu::Pipeline{});
}

}  // namespace

void draw_view_effect(GameShaders& shaders, gpu::Device& device, Textures& textures, const View& view,
                      const EffectInput& input) {
    const auto& [shader, parameters, extra_image] = *view.effect;
    gpu::DrawDesc draw = {
        .pipeline = pipeline_for(shaders, device, shader), .textures = {{input.picture}}, .vertex_count = 3};
    if (!draw.pipeline) return;
    draw.textures[extra_image_slot] = bind_extra_image(textures, device, extra_image);
    draw.textures[picture_slot] = {input.picture};
    const EffectUniforms uniforms = {{parameters[0], parameters[1], parameters[2], parameters[3]},
                                     input.size,
                                     input.seconds,
                                     view.target ? 0.0f : 1.0f};
    gpu::set_uniforms(device, 0, bytes_in(&uniforms, 1));
    gpu::draw(device, draw);
}

}  // namespace rondo
