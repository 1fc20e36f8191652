// Maths on single numbers. Every result has the same bits on every platform, which the C library's
// trigonometry does not promise. The names differ from that library's so that a call cannot reach it
// by accident.
#pragma once

#include <rondo/core.h>

namespace rondo {

inline constexpr float pi = 3.14159265358979323846f;
inline constexpr float tau = 2 * pi;  ///< A full turn.

constexpr float to_radians(float degrees) { return degrees * (pi / 180); }
constexpr float to_degrees(float radians) { return radians * (180 / pi); }

/// These three take any mix of number types.
constexpr auto min(auto a, auto b) { return b < a ? b : a; }
constexpr auto max(auto a, auto b) { return a < b ? b : a; }
constexpr auto clamp(auto value, auto low, auto high) { return rondo::min(rondo::max(value, low), high); }

constexpr float absolute(float x) { return __builtin_fabsf(x); }
constexpr double absolute(double x) { return __builtin_fabs(x); }
constexpr int absolute(int x) { return x < 0 ? -x : x; }
constexpr long absolute(long x) { return x < 0 ? -x : x; }
constexpr long long absolute(long long x) { return x < 0 ? -x : x; }
/// -1, 0 or 1.
constexpr float sign_of(float x) { return x > 0 ? 1.0f : x < 0 ? -1.0f : 0.0f; }

inline float round_down(float x) { return __builtin_floorf(x); }
inline float round_up(float x) { return __builtin_ceilf(x); }
/// Halves go away from zero.
inline float round_nearest(float x) { return __builtin_roundf(x); }
inline float square_root(float x) { return __builtin_sqrtf(x); }

/// `a` at 0 and `b` at 1, exactly.
constexpr float mix(float a, float b, float t) { return a * (1 - t) + b * t; }

/// Eases from 0 at `low` to 1 at `high`.
constexpr float smooth_step(float low, float high, float x) {
    const float t = clamp((x - low) / (high - low), 0.0f, 1.0f);
    return t * t * (3 - 2 * t);
}

/// Goes at most `step` toward `target`, and never past it.
constexpr float move_toward(float value, float target, float step) { return clamp(target, value - step, value + step); }

/// Brings `x` into [low, high) by adding a multiple of the range.
RONDO_API float wrap(float x, float low, float high);

/// Angles are in radians.
RONDO_API float sine(float angle);
RONDO_API float cosine(float angle);
RONDO_API float tangent(float angle);
/// These two clamp `x` to [-1, 1], so that a rounded dot product gives no NaN.
RONDO_API float arc_sine(float x);
RONDO_API float arc_cosine(float x);
/// The angle of the point (x, y), in [-pi, pi].
RONDO_API float arc_tangent(float y, float x);

RONDO_API float exponential(float x);
/// The natural one.
RONDO_API float logarithm(float x);
RONDO_API float raise_to(float base, float exponent);

}  // namespace rondo
