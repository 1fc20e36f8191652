// The animations of a cooked model.
#pragma once

#include <rondo/core.h>

namespace rondo {

enum class AnimatedProperty : uint8_t { Position, Rotation, Scale, Weights };
enum class Interpolation : uint8_t { Step, Linear, Cubic };

/// One property of one node, through time.
struct AnimationChannel {
    int node = 0;
    AnimatedProperty property = AnimatedProperty::Position;
    Interpolation interpolation = Interpolation::Linear;
    /// In seconds. There is at least one, and they never fall. Channels with the same times are neighbours and
    /// view the same memory, so that one search for the key serves them all.
    Span<const float> times = {};
    /// A value for each time. A cubic key has three: the slope before it, the value, and the slope after.
    Span<const float> values = {};
};

struct AnimationData {
    const char* name = "";
    float duration = 0;  ///< From time 0 to the last key.
    Span<const AnimationChannel> channels = {};
};

/// How many numbers make one value.
constexpr int value_width(AnimatedProperty property, int weight_count) {
    return property == AnimatedProperty::Weights ? weight_count : property == AnimatedProperty::Rotation ? 4 : 3;
}

constexpr int values_per_key(Interpolation interpolation) { return interpolation == Interpolation::Cubic ? 3 : 1; }

}  // namespace rondo
