// Models, the light on them, and what else stands in a 3D scene.
#pragma once

#include <rondo/canvas.h>
#include <rondo/material.h>

namespace rondo {

struct ModelDesc {
    Model model = {};
    Vec3 position = {};
    Vec3 scale = {1, 1, 1};
    Quat rotation = {};
    Material material = {};
};

/// Models that share a mesh and its images are drawn together, in whatever order they come.
RONDO_API void draw_model(Canvas& canvas, const ModelDesc& desc);

/// What becomes of light that is too bright for the screen. Unlit materials, the sky and 2D are never mapped.
enum class ToneMapping : uint8_t {
    Smooth,  ///< Highlights ease toward white, and everything darker keeps its colour.
    Clip,
};

struct LightingDesc {
    Vec3 sun_direction = {-0.25f, -0.8f, -0.55f};  ///< The way that the light travels.
    Color sun_color = rgb(0xfff4e0);
    float sun_intensity = 0.8f;
    Color sky_color = rgb(0x8896ac);     ///< Ambient light from above.
    Color ground_color = rgb(0x544c48);  ///< Ambient light from below.
    Color fog_color = {};
    float fog_start = 0;  ///< Distances from the camera. There is no fog unless the end is past the start.
    float fog_end = 0;
    /// How far from a `Camera3D` the sun casts shadows; 0 for none. The shorter it is, the sharper they are.
    float shadow_distance = 0;
    float exposure = 1;  ///< Multiplies all light.
    ToneMapping tone_mapping = ToneMapping::Smooth;
};

/// Lights the current view, and the later ones of this frame.
RONDO_API void set_lighting(Canvas& canvas, const LightingDesc& desc);

struct PointLightDesc {
    Vec3 position = {};
    Color color = {};
    float intensity = 1;  ///< At a distance of 1 it is as bright as a sun of this intensity.
    float range = 10;     ///< It falls with the square of the distance, and fades to nothing here.
};

}  // namespace rondo
