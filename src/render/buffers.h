// What the screen or a render target is drawn in, before it goes to the back buffer or to its texture.
#pragma once

#include "render/textures.h"

namespace rondo {

/// Each part is made when it is first needed.
struct Buffers {
    int width = 0;
    int height = 0;
    int samples = 1;
    gpu::Target plain = {};
    gpu::Target multisampled = {};
    gpu::Texture picture = {};  ///< What post-processing reads.
};

/// Frees the parts, unless they are like this already.
void fit_buffers(Buffers& buffers, gpu::Device& device, int width, int height, int samples);

/// Only models gain from multisampling.
gpu::Target target_in(Buffers& buffers, gpu::Device& device, bool for_models);

void copy_to_picture(Buffers& buffers, gpu::Device& device, gpu::Target drawn);

/// Returns whether the target's texture is now another, or is to be read in another way.
bool fit_target_texture(TargetTexture& target, gpu::Device& device, const TargetDesc& desc);

}  // namespace rondo
