#include <rondo/color.h>

namespace rondo {

Color hsv(float hue, float saturation, float value) {
    // Each channel is full within a sixth of a turn of its own hue, and empty beyond a third.
    const auto channel = [&](float own_hue) {
        const float sixths_away = 6 * absolute(wrap(hue - own_hue, -0.5f, 0.5f));
        return detail::to_channel(255 * value * (1 - saturation * clamp(sixths_away - 1, 0, 1)));
    };
    return {channel(0), channel(1.0f / 3), channel(2.0f / 3), 255};
}

}  // namespace rondo
