// Vectors of doubles. Differences and products of floats are exact in them, or very nearly, so a tiny shape beside a
// huge one, or far from the origin, needs no tolerance that depends on where it is.
#pragma once

#include <rondo/vector.h>

namespace rondo::geometry {

inline constexpr double endless = __builtin_huge_val();

/// It has no default value, since arrays of them are made for every pair and mostly left unused.
struct Wide {
    double x, y, z;
};

constexpr Wide widen(Vec3 v) { return {v.x, v.y, v.z}; }
constexpr Wide widen(Vec2 v) { return {v.x, v.y, 0}; }
/// Adding zero turns -0 into 0, which a game would otherwise print, and hash as another value.
constexpr Vec3 narrow(Wide v) {
    return {static_cast<float>(v.x) + 0.0f, static_cast<float>(v.y) + 0.0f, static_cast<float>(v.z) + 0.0f};
}

constexpr Wide operator+(Wide a, Wide b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
constexpr Wide operator-(Wide a, Wide b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
constexpr Wide operator-(Wide v) { return {-v.x, -v.y, -v.z}; }
constexpr Wide operator*(Wide a, Wide b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }
constexpr Wide operator*(Wide v, double s) { return {v.x * s, v.y * s, v.z * s}; }

constexpr double dot(Wide a, Wide b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
constexpr Wide cross(Wide a, Wide b) { return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x}; }
/// A quarter turn clockwise in the XY plane, which is outward from an edge of a polygon.
constexpr Wide right_of(Wide v) { return {v.y, -v.x, 0}; }

constexpr Wide unsigned_of(Wide v) { return {absolute(v.x), absolute(v.y), absolute(v.z)}; }
constexpr Wide lower(Wide a, Wide b) { return {min(a.x, b.x), min(a.y, b.y), min(a.z, b.z)}; }
constexpr Wide higher(Wide a, Wide b) { return {max(a.x, b.x), max(a.y, b.y), max(a.z, b.z)}; }
constexpr double lowest_of(Wide v) { return min(v.x, min(v.y, v.z)); }
constexpr double highest_of(Wide v) { return max(v.x, max(v.y, v.z)); }
constexpr double sum_of(Wide v) { return v.x + v.y + v.z; }

constexpr double squared(Wide v) { return dot(v, v); }
inline double root(double x) { return __builtin_sqrt(x); }
inline double length(Wide v) { return root(squared(v)); }
/// False for what is too short to divide by.
constexpr bool has_direction(Wide v) { return squared(v) > 1e-250; }
inline Wide unit(Wide v) { return v * (1 / length(v)); }

/// Finite even for zero. A line that runs along two walls is then wholly in or wholly out, with no case of its own.
inline double steep_inverse(double rate) { return 1 / (rate + __builtin_copysign(1e-150, rate)); }

/// Y wins a tie, so that what lands exactly on a corner stands on it. Branches here would be guessed wrong all day.
inline Wide winning_axis(bool may_be_x, bool may_be_y) {
    static constexpr Wide axes[] = {{0, 0, 1}, {1, 0, 0}, {0, 1, 0}, {0, 1, 0}};
    return axes[may_be_x + 2 * may_be_y];
}

}  // namespace rondo::geometry
