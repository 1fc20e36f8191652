// Eight particles at a time. Code that is written with these types is compiled once for any processor and once
// for AVX2. Each lane does the same plain operations either way, so the results are the same to the bit.
#pragma once

#include <rondo/vector.h>

// The warning is of calls that pass wide vectors between the two builds, and everything here is inlined.
#pragma GCC diagnostic ignored "-Wpsabi"

/// For every function that takes or returns lanes: it becomes part of whichever build calls it.
#define RONDO_LANES [[gnu::always_inline]] inline

#ifdef __x86_64__
#define RONDO_AVX2 [[gnu::target("avx2")]]
#else
#define RONDO_AVX2
#endif

namespace rondo {

inline bool has_avx2() {
#ifdef __x86_64__
    return __builtin_cpu_supports("avx2");
#else
    return false;
#endif
}

inline constexpr int lane_count = 8;

using Floats = float __attribute__((vector_size(32)));
using Ints = int32_t __attribute__((vector_size(32)));
using Bits = uint32_t __attribute__((vector_size(32)));
using Shorts = uint16_t __attribute__((vector_size(32)));
using SignedShorts = int16_t __attribute__((vector_size(32)));

template <class To, class From>
RONDO_LANES To same_bits(const From& from) {
    return reinterpret_cast<To>(from);
}

RONDO_LANES Floats to_floats(const Bits& whole) { return __builtin_convertvector(same_bits<Ints>(whole), Floats); }
RONDO_LANES Bits to_whole(const Floats& value) { return same_bits<Bits>(__builtin_convertvector(value, Ints)); }

/// All ones where it is negative. Without AVX2, compilers would take a comparison apart lane by lane.
RONDO_LANES Ints is_negative(const Floats& value) { return same_bits<Ints>(value) >> 31; }

template <class Lanes>
RONDO_LANES Lanes choose(const Ints& mask, const Lanes& yes, const Lanes& no) {
    return same_bits<Lanes>((same_bits<Ints>(yes) & mask) | (same_bits<Ints>(no) & ~mask));
}

RONDO_LANES Floats larger(const Floats& a, const Floats& b) { return choose(is_negative(a - b), b, a); }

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
