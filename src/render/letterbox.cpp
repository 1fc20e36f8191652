#include "render/letterbox.h"

#include "shaders/picture_shader.h"

namespace rondo {

bool start_letterbox(Letterbox& letterbox, gpu::Device& device, Error& error) {
    const gpu::Shader shader = gpu::create_shader(device, picture_shader, error);
    if (!shader) return false;
    gpu::PipelineDesc desc = {"letterbox", shader};
    desc.blend = gpu::Blend::Premultiplied;
    letterbox.pipeline = gpu::create_pipeline(device, desc);
    return true;
}

gpu::Texture fit_letterbox(Letterbox& letterbox, gpu::Device& device, int width, int height) {
    if (letterbox.width == width && letterbox.height == height) return letterbox.picture;
    gpu::destroy_texture(device, letterbox.picture);
    letterbox = {letterbox.pipeline, gpu::create_texture(device, {"letterbox", width, height}), width, height};
    return letterbox.picture;
}

bool reads_picture(const View& view) {
    for (const QuadRun* run = view.runs.first; run; run = run->next) {
        const BlendMode blend = run->brush->blend;
        if (blend == BlendMode::Multiply || blend == BlendMode::Screen) return true;
    }
    return view.effect != nullptr;
}

void show_in_letterbox(const Letterbox& letterbox, gpu::Device& device, const PixelBox& box, Vec2 scroll,
                       bool is_first) {
    // By whole pixels of the window, so that all of the picture's keep one size.
    const auto shift_along = [](float pixels, int side, int box_side) {
        return round_nearest(pixels * static_cast<float>(box_side) / static_cast<float>(side)) /
               static_cast<float>(box_side);
    };
    const Vec4 shift = {shift_along(scroll.x, letterbox.width, box.width),
                        shift_along(scroll.y, letterbox.height, box.height)};
    gpu::begin_pass(device, {.clear = is_first, .clear_color = rgb(0x000000)});
    gpu::set_viewport(device, {box.x, box.y, box.width, box.height});
    gpu::set_uniforms(device, 0, bytes_in(&shift, 1));
    gpu::draw(device, {.pipeline = letterbox.pipeline,
                       .textures = {{letterbox.picture, {.nearest = box.height >= letterbox.height}}},
                       .vertex_count = 3});
    gpu::end_pass(device);
}

}  // namespace rondo
