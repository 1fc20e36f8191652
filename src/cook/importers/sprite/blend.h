// Aseprite's blend modes. They work on sRGB bytes and round as it does, so a frame looks as it did when drawn.
#pragma once

#include <rondo/color.h>

namespace rondo {

/// In the order of their numbers in a file.
enum class LayerBlend : uint16_t {
    Normal,
    Multiply,
    Screen,
    Overlay,
    Darken,
    Lighten,
    ColorDodge,
    ColorBurn,
    HardLight,
    SoftLight,
    Difference,
    Exclusion,
    Hue,
    Saturation,
    Color,
    Luminosity,
    Addition,
    Subtract,
    Divide,
};

/// `value * part / 255`, rounded.
constexpr int scaled_by(int value, int part) {
    const int product = value * part + 128;
    return (product + (product >> 8)) >> 8;
}

/// Alpha is straight, and `opacity` runs to 255.
Color blend_pixel(Color below, Color above, int opacity, LayerBlend mode);

}  // namespace rondo
