#include "render/buffers.h"

namespace rondo {
namespace {

void fill_with_white(gpu::Device& device, gpu::Texture texture, int width, int height) {
    const gpu::Target blank = gpu::create_target(device, {"blank", width, height});
    if (!blank) return;
    gpu::begin_pass(device, {.target = blank, .clear = true, .clear_color = rgb(0xffffff)});
    gpu::end_pass(device);
    gpu::copy_to_texture(device, blank, texture);
    gpu::destroy_target(device, blank);
}

}  // namespace

void fit_buffers(Buffers& buffers, gpu::Device& device, int width, int height, int samples) {
    if (buffers.width == width && buffers.height == height && buffers.samples == samples) return;
    gpu::destroy_target(device, buffers.plain);
    gpu::destroy_target(device, buffers.multisampled);
    gpu::destroy_texture(device, buffers.picture);
    buffers = {width, height, samples};
}

gpu::Target target_in(Buffers& buffers, gpu::Device& device, bool for_models) {
    const int samples = for_models ? buffers.samples : 1;
    gpu::Target& target = samples > 1 ? buffers.multisampled : buffers.plain;
    if (!target) target = gpu::create_target(device, {"scene", buffers.width, buffers.height, samples});
    return target;
}

void copy_to_picture(Buffers& buffers, gpu::Device& device, gpu::Target drawn) {
    if (!buffers.picture) buffers.picture = gpu::create_texture(device, {"picture", buffers.width, buffers.height});
    gpu::copy_to_texture(device, drawn, buffers.picture);
}

bool fit_target_texture(TargetTexture& target, gpu::Device& device, const TargetDesc& desc) {
    const ImageTexture& old = target.whole;
    const Vec2 size = {static_cast<float>(desc.width), static_cast<float>(desc.height)};
    const bool has_holes = desc.background.a < 128;
    if (target.image == desc.image && old.size == size && old.nearest == desc.pixel_art && old.has_holes == has_holes) {
        return false;
    }
    gpu::destroy_texture(device, old.texture);
    const int level_count = desc.pixel_art ? 1 : 32 - __builtin_clz(max(desc.width, desc.height));
    const gpu::Texture texture = gpu::create_texture(device, {"render target", desc.width, desc.height, level_count});
    // What is drawn into a target may show that target, before it has a picture.
    if (texture) fill_with_white(device, texture, desc.width, desc.height);
    target = {desc.image, {texture, size, desc.pixel_art, has_holes}};
    return true;
}

}  // namespace rondo
