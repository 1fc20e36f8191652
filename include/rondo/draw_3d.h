// Models, and the light on them.
#pragma once

#include <rondo/assets.h>
#include <rondo/canvas.h>

namespace rondo {

struct ModelDesc {
    Model model = {};
    Image image = {};  ///< Replaces the model's own textures.
    Vec3 position = {};
    Vec3 scale = {1, 1, 1};
    Quat rotation = {};
    Color color = {};    ///< Multiplies the model's own colours. With an alpha below 255 it is see-through.
    float emission = 0;  ///< How much of its colour the model shows without any light.
};

/// Models that share a mesh and an image are drawn together, in whatever order they come.
RONDO_API void draw_model(Canvas& canvas, const ModelDesc& desc);

struct LightingDesc {
    Vec3 sun_direction = {-0.25f, -0.8f, -0.55f};  ///< The way that the light travels.
    Color sun_color = rgb(0xfff4e0);
    float sun_intensity = 0.8f;
    Color sky_color = rgb(0x8896ac);     ///< Ambient light from above.
    Color ground_color = rgb(0x544c48);  ///< Ambient light from below.
    Color fog_color = {};
    float fog_start = 0;  ///< Distances from the camera. There is no fog unless the end is past the start.
    float fog_end = 0;
};

/// Lights the current view, and the later ones of this frame.
RONDO_API void set_lighting(Canvas& canvas, const LightingDesc& desc);

}  // namespace rondo
