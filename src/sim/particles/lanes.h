// Eight particles at a time: their packed numbers, colours and vectors.
#pragma once

#include <rondo/vector.h>

#include "base/lanes.h"

namespace rondo {

using Shorts = uint16_t __attribute__((vector_size(32)));
using SignedShorts = int16_t __attribute__((vector_size(32)));

/// The nearest multiple of 65,536, for a number that fits in 32 bits. It takes the high half of a lane.
RONDO_LANES Bits to_half(const Floats& value) { return same_bits<Bits>(value * 0x1p-16f + 0x1.8p23f) << 16; }

/// The second goes in the low half, and the high half is chosen to make the whole lane nearest to the first.
RONDO_LANES Bits pack_pair(const Floats& first, const Floats& second) {
    const Bits low = to_half(second) >> 16;
    return to_half(first - to_floats(low)) | low;
}
RONDO_LANES Floats first_of(const Bits& pair) { return to_floats(pair); }
RONDO_LANES Floats second_of(const Bits& pair) { return to_floats(pair << 16); }

/// Colours, with room for each channel to be multiplied.
struct Channels {
    Shorts red_blue;
    Shorts green_alpha;
};

RONDO_LANES Shorts in_every_lane(uint32_t pair) { return same_bits<Shorts>(Bits{} + pair); }

/// Each lane is a `Color`. Products may wrap around, as their sums never do.
RONDO_LANES Bits mix_colors(const Channels& a, const Channels& b, const Floats& fraction) {
    const Bits part = to_whole(fraction * 256 + 0.5f);
    const Shorts weight = same_bits<Shorts>(part | part << 16);
    const Shorts red_blue = (a.red_blue << 8) + (b.red_blue - a.red_blue) * weight + 128;
    const Shorts green_alpha = (a.green_alpha << 8) + (b.green_alpha - a.green_alpha) * weight + 128;
    return same_bits<Bits>(red_blue >> 8 | (green_alpha & 0xff00));
}

struct Vectors {
    Floats x;
    Floats y;
    Floats z;
};

RONDO_LANES Vectors operator+(const Vectors& a, const Vectors& b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
RONDO_LANES Vectors operator+(const Vectors& a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
RONDO_LANES Vectors operator-(const Vectors& a, const Vectors& b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
RONDO_LANES Vectors operator*(const Vectors& a, const Floats& b) { return {a.x * b, a.y * b, a.z * b}; }
RONDO_LANES Vectors cross(const Vectors& a, const Vectors& b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
RONDO_LANES Vectors operator*(const Vectors& a, float b) { return {a.x * b, a.y * b, a.z * b}; }
RONDO_LANES Vectors along(Vec3 axis, const Floats& reach) { return {axis.x * reach, axis.y * reach, axis.z * reach}; }

}  // namespace rondo
