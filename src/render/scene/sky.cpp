#include "render/scene/sky.h"

#include "render/meshes/bounds.h"
#include "shaders/sky_shader.h"

namespace rondo {
namespace {

struct SkyUniforms {
    Vec4 forward;
    Vec4 right;
    Vec4 up;
    Vec4 zenith;
    Vec4 horizon;
    Vec4 ground;
    Vec3 to_sun;
    float sun_radius;
    Vec4 sun;  ///< W is 0 without a disc.
};

Vec4 channels_of(Color color, float w = 1) { return {color.r / 255.0f, color.g / 255.0f, color.b / 255.0f, w}; }

}  // namespace

gpu::Pipeline create_sky_pipeline(gpu::Device& device, Error& error) {
    const gpu::Shader shader = gpu::create_shader(device, sky_shader, error);
    const gpu::PipelineDesc desc = {.label = "sky", .shader = shader, .depth = gpu::Depth::Test};
    return shader ? gpu::create_pipeline(device, desc) : gpu::Pipeline{};
}

void draw_view_sky(gpu::Device& device, gpu::Pipeline pipeline, const View& view) {
    const SkyDesc& sky = view.sky;
    const bool has_sun = sky.sun_size > 0 && view.lighting.sun_intensity > 0;
    const SkyUniforms uniforms = {.forward = with_w(-view.backward, 0),
                                  .right = with_w(view.right * view.half_size.x, 0),
                                  .up = with_w(view.up * view.half_size.y, 0),
                                  .zenith = channels_of(sky.zenith),
                                  .horizon = channels_of(sky.horizon),
                                  .ground = channels_of(sky.ground),
                                  .to_sun = -normalize(view.lighting.sun_direction),
                                  .sun_radius = has_sun ? sky.sun_size / 2 : 1,
                                  .sun = channels_of(view.lighting.sun_color, has_sun ? 1 : 0)};
    gpu::set_uniforms(device, 0, bytes_in(&uniforms, 1));
    const gpu::DrawDesc draw = {.pipeline = pipeline, .vertex_count = 3};
    gpu::draw(device, draw);
}

}  // namespace rondo
