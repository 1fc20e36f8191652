// Light so plain that a formula says what a model must look like.
#pragma once

#include <cmath>

#include "render/screen.h"

namespace rondo::test {

inline constexpr LightingDesc no_light = {
    .sun_intensity = 0, .sky_color = black, .ground_color = black, .tone_mapping = ToneMapping::Clip};

constexpr LightingDesc only_sun(Vec3 direction) {
    LightingDesc lighting = no_light;
    lighting.sun_direction = direction;
    lighting.sun_color = white;
    lighting.sun_intensity = 1;
    return lighting;
}

/// The grey that shows this much light.
inline Color grey(double light) {
    const auto level = static_cast<uint8_t>(std::lround(255 * (1.055 * std::pow(light, 1 / 2.4) - 0.055)));
    return {level, level, level};
}

/// Through the default 3D camera, which stands at Z = 10.
inline Color middle_with(Screen& screen, const LightingDesc& lighting, const ModelDesc& model) {
    begin_3d(screen.canvas);
    set_lighting(screen.canvas, lighting);
    draw_model(screen.canvas, model);
    screen.show();
    return screen.at_middle();
}

}  // namespace rondo::test
