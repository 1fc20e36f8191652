// The sun's shadow maps: one for each of three stretches of the view, side by side in a texture.
#pragma once

#include "gpu/gpu.h"
#include "render/canvas.h"
#include "render/meshes/bounds.h"

namespace rondo {

inline constexpr int cascade_count = 3;

struct Cascade {
    Mat4 from_eye_to_clip = {};
    Frustum casters = {};  ///< In the world. It is open toward the sun.
    float fade_start = 0;  ///< Depths in the view, between which the next one takes over.
    float fade_end = 0;
    float texel_size = 0;
};

bool has_shadows(const View& view);

/// `side` is in texels.
Cascade fit_cascade(const View& view, int index, int side);

struct ShadowMap {
    gpu::Texture texture = {};
    gpu::Target target = {};
    int side = 0;  ///< Of one cascade.
};

/// The side that this view asks for, as far as the GPU allows.
int cascade_side(const View& view, const gpu::Device& device);

void size_shadow_map(ShadowMap& map, gpu::Device& device, int side);

}  // namespace rondo
