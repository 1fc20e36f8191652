// Colours.
#pragma once

#include <rondo/scalar.h>

namespace rondo {

/// In sRGB, as a colour picker shows it, and not premultiplied. The default is opaque white.
struct Color {
    uint8_t r = 255;
    uint8_t g = 255;
    uint8_t b = 255;
    uint8_t a = 255;

    constexpr bool operator==(const Color&) const = default;
};

namespace detail {

constexpr uint8_t to_channel(float value) { return value > 0 ? static_cast<uint8_t>(min(value, 255.0f) + 0.5f) : 0; }

}  // namespace detail

/// From 0xRRGGBBAA.
constexpr Color rgba(uint32_t hex) {
    return {static_cast<uint8_t>(hex >> 24), static_cast<uint8_t>(hex >> 16), static_cast<uint8_t>(hex >> 8),
            static_cast<uint8_t>(hex)};
}

/// From 0xRRGGBB.
constexpr Color rgb(uint32_t hex) { return rgba(hex << 8 | 0xff); }

/// Multiplies the alpha by `opacity`.
constexpr Color fade(Color color, float opacity) {
    return {color.r, color.g, color.b, detail::to_channel(color.a * opacity)};
}

constexpr Color mix(Color a, Color b, float t) {
    return {detail::to_channel(mix(a.r, b.r, t)), detail::to_channel(mix(a.g, b.g, t)),
            detail::to_channel(mix(a.b, b.b, t)), detail::to_channel(mix(a.a, b.a, t))};
}

/// Each from 0 to 1. The hue wraps: 0 and 1 are both red.
RONDO_API Color hsv(float hue, float saturation, float value);

}  // namespace rondo
