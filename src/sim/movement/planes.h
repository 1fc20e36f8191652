// The few flat limits that hold a motion at one time.
#pragma once

#include <rondo/array.h>
#include <rondo/vector.h>

namespace rondo {

/// Allows the vectors whose part along `normal` is at least `least`.
struct Limit {
    Vec3 normal = {};
    float least = 0;
};

inline constexpr int max_limits = 10;
using Limits = Array<Limit, max_limits>;

/// The vector nearest to `wanted` that all allow, give or take `tolerance`. False if there is none.
bool find_allowed(Vec3 wanted, const Limits& limits, float tolerance, Vec3& found);

/// For limits through zero: `wanted` along a surface or a crease, or zero in a corner. It never turns back.
Vec3 deflected(Vec3 wanted, const Limits& limits);

/// `vector` less its part along `axis`, which has unit length or none.
inline Vec3 across(Vec3 vector, Vec3 axis) { return vector - axis * dot(vector, axis); }

}  // namespace rondo
