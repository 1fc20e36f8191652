// A view's light, as the mesh shader reads it.
#pragma once

#include "render/meshes/data_texture.h"
#include "render/scene/shadows.h"

namespace rondo {

struct ViewLight {
    int tiles = -1;       ///< Where the tables have its lists of point lights, or -1 if none is in view.
    int shadow_side = 0;  ///< 0 without shadows.
    Cascade cascades[cascade_count] = {};
};

/// Lists for each tile of the view the point lights that may reach it, so that a pixel pays only for those.
/// Returns `ViewLight::tiles`.
int tile_point_lights(const View& view, Tables& tables, Arena& work);

void set_light_uniforms(gpu::Device& device, const View& view, const ViewLight& light);

}  // namespace rondo
