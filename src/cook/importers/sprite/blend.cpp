// The modes' formulas are those of the W3C's "Compositing and Blending", plus three of plain arithmetic.
#include "cook/importers/sprite/blend.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace rondo {
namespace {

uint8_t byte_of(int value) { return static_cast<uint8_t>(value); }

/// Makes each of red, green and blue from that channel of both colours.
template <class Function>
Color by_channel(Color a, Color b, int alpha, Function combine) {
    return {byte_of(combine(a.r, b.r)), byte_of(combine(a.g, b.g)), byte_of(combine(a.b, b.b)), byte_of(alpha)};
}

int ratio_of(int part, int whole) { return part == 0 ? 0 : part >= whole ? 255 : (part * 255 + whole / 2) / whole; }
int screen(int below, int above) { return below + above - scaled_by(below, above); }
int hard_light(int base, int light) { return light < 128 ? scaled_by(base, 2 * light) : screen(base, 2 * light - 255); }

int soft_light(int below, int above) {
    const double base = below / 255.0;
    const double light = above / 255.0;
    const double lifted = base <= 0.25 ? ((16 * base - 12) * base + 4) * base : std::sqrt(base);
    const double lit =
        light <= 0.5 ? base - (1 - 2 * light) * base * (1 - base) : base + (2 * light - 1) * (lifted - base);
    return static_cast<int>(std::lround(lit * 255));
}

int blend_channel(int below, int above, LayerBlend mode) {
    switch (mode) {
        case LayerBlend::Multiply: return scaled_by(below, above);
        case LayerBlend::Screen: return screen(below, above);
        case LayerBlend::Overlay: return hard_light(above, below);
        case LayerBlend::Darken: return std::min(below, above);
        case LayerBlend::Lighten: return std::max(below, above);
        case LayerBlend::ColorDodge: return ratio_of(below, 255 - above);
        case LayerBlend::ColorBurn: return 255 - ratio_of(255 - below, above);
        case LayerBlend::HardLight: return hard_light(below, above);
        case LayerBlend::SoftLight: return soft_light(below, above);
        case LayerBlend::Difference: return std::abs(below - above);
        case LayerBlend::Exclusion: return below + above - 2 * scaled_by(below, above);
        case LayerBlend::Addition: return std::min(below + above, 255);
        case LayerBlend::Subtract: return std::max(below - above, 0);
        case LayerBlend::Divide: return ratio_of(below, above);
        default: return above;
    }
}

using Rgb = std::array<double, 3>;

Rgb fractions_of(Color color) { return {color.r / 255.0, color.g / 255.0, color.b / 255.0}; }
double lowest_of(const Rgb& color) { return std::min({color[0], color[1], color[2]}); }
double highest_of(const Rgb& color) { return std::max({color[0], color[1], color[2]}); }
double luminosity_of(const Rgb& color) { return 0.3 * color[0] + 0.59 * color[1] + 0.11 * color[2]; }
double saturation_of(const Rgb& color) { return highest_of(color) - lowest_of(color); }

Rgb with_saturation(Rgb color, double saturation) {
    const double lowest = lowest_of(color);
    const double range = saturation_of(color);
    for (double& channel : color) channel = range > 0 ? (channel - lowest) * saturation / range : 0;
    return color;
}

/// A colour that this pushes out of range is drawn towards grey until it fits.
Rgb with_luminosity(Rgb color, double luminosity) {
    const double shift = luminosity - luminosity_of(color);
    for (double& channel : color) channel += shift;
    const double grey = luminosity_of(color);
    const double lowest = lowest_of(color);
    const double highest = highest_of(color);
    for (double& channel : color) {
        if (lowest < 0 && grey > lowest) channel = grey + (channel - grey) * grey / (grey - lowest);
        if (highest > 1 && highest > grey) channel = grey + (channel - grey) * (1 - grey) / (highest - grey);
    }
    return color;
}

Color blend_colors(Color below, Color above, LayerBlend mode) {
    if (mode < LayerBlend::Hue || mode > LayerBlend::Luminosity) {
        return by_channel(below, above, above.a, [mode](int a, int b) { return blend_channel(a, b, mode); });
    }
    const Rgb base = fractions_of(below);
    const Rgb top = fractions_of(above);
    Rgb color = mode == LayerBlend::Color ? top : base;
    if (mode == LayerBlend::Hue) color = with_saturation(top, saturation_of(base));
    if (mode == LayerBlend::Saturation) color = with_saturation(base, saturation_of(top));
    color = with_luminosity(color, luminosity_of(mode == LayerBlend::Luminosity ? top : base));
    const auto truncated = [&](int channel) { return byte_of(static_cast<int>(255 * color[channel])); };
    return {truncated(0), truncated(1), truncated(2), above.a};
}

Color cover(Color below, Color above, int coverage) {
    const int alpha = coverage + below.a - scaled_by(below.a, coverage);
    return by_channel(below, above, alpha, [&](int a, int b) { return a + (b - a) * coverage / alpha; });
}

Color toward(Color from, Color to, int part) {
    return by_channel(from, to, from.a, [part](int a, int b) { return a + scaled_by(b - a, part); });
}

}  // namespace

Color blend_pixel(Color below, Color above, int opacity, LayerBlend mode) {
    const int coverage = scaled_by(above.a, opacity);
    if (coverage == 0) return below;
    if (below.a == 0) return {above.r, above.g, above.b, byte_of(coverage)};
    const Color plain = cover(below, above, coverage);
    if (mode == LayerBlend::Normal) return plain;

    // A mode needs something to blend with, so it counts for less where little is below. Aseprite moves
    // towards it in two steps.
    const Color blended = cover(below, blend_colors(below, above, mode), coverage);
    return toward(toward(plain, blended, below.a), blended, scaled_by(below.a, coverage));
}

}  // namespace rondo
