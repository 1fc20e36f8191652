// Eight numbers at a time. Code that is written with these types is compiled once for any processor and once
// for AVX2. Each lane does the same plain operations either way, so the results are the same to the bit.
#pragma once

#include <rondo/core.h>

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

}  // namespace rondo
