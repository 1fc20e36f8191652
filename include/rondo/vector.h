// Vectors. The world is right-handed with Y up, and 2D is its XY plane. `*` and `/` between two
// vectors work on each component.
#pragma once

#include <rondo/scalar.h>

namespace rondo {

struct Vec3;

struct Vec2 {
    float x = 0;
    float y = 0;

    /// At Z = 0, so that it goes wherever a position in the world does.
    constexpr operator Vec3() const;
    constexpr bool operator==(const Vec2&) const = default;
};

constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
constexpr Vec2 operator*(Vec2 a, Vec2 b) { return {a.x * b.x, a.y * b.y}; }
constexpr Vec2 operator/(Vec2 a, Vec2 b) { return {a.x / b.x, a.y / b.y}; }
constexpr Vec2 operator-(Vec2 v) { return {-v.x, -v.y}; }
constexpr Vec2 operator*(Vec2 v, float s) { return {v.x * s, v.y * s}; }
constexpr Vec2 operator*(float s, Vec2 v) { return v * s; }
constexpr Vec2 operator/(Vec2 v, float s) { return {v.x / s, v.y / s}; }
constexpr Vec2& operator+=(Vec2& a, Vec2 b) { return a = a + b; }
constexpr Vec2& operator-=(Vec2& a, Vec2 b) { return a = a - b; }
constexpr Vec2& operator*=(Vec2& a, Vec2 b) { return a = a * b; }
constexpr Vec2& operator/=(Vec2& a, Vec2 b) { return a = a / b; }
constexpr Vec2& operator*=(Vec2& v, float s) { return v = v * s; }
constexpr Vec2& operator/=(Vec2& v, float s) { return v = v / s; }

constexpr float dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }
constexpr Vec2 mix(Vec2 a, Vec2 b, float t) { return a * (1 - t) + b * t; }
constexpr Vec2 min(Vec2 a, Vec2 b) { return {min(a.x, b.x), min(a.y, b.y)}; }
constexpr Vec2 max(Vec2 a, Vec2 b) { return {max(a.x, b.x), max(a.y, b.y)}; }
constexpr Vec2 clamp(Vec2 v, Vec2 low, Vec2 high) { return min(max(v, low), high); }
inline float length(Vec2 v) { return square_root(dot(v, v)); }
inline float distance(Vec2 a, Vec2 b) { return length(a - b); }
/// The zero vector stays zero.
inline Vec2 normalize(Vec2 v) { return dot(v, v) > 0 ? v / length(v) : Vec2{}; }
/// Shortens `v` if it is longer than `limit`.
inline Vec2 limit_length(Vec2 v, float limit) { return length(v) > limit ? normalize(v) * limit : v; }
inline Vec2 move_toward(Vec2 v, Vec2 target, float step) {
    return distance(v, target) <= step ? target : v + normalize(target - v) * step;
}

/// Positive when `b` is counter-clockwise from `a`.
constexpr float cross(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }
/// A quarter turn counter-clockwise.
constexpr Vec2 perpendicular(Vec2 v) { return {-v.y, v.x}; }
/// The unit vector at `angle`, counter-clockwise from +X.
inline Vec2 from_angle(float angle) { return {cosine(angle), sine(angle)}; }
inline float angle_of(Vec2 v) { return arc_tangent(v.y, v.x); }
inline Vec2 rotate(Vec2 v, float angle) { return v * cosine(angle) + perpendicular(v) * sine(angle); }

struct Vec3 {
    float x = 0;
    float y = 0;
    float z = 0;

    constexpr bool operator==(const Vec3&) const = default;
};

constexpr Vec2::operator Vec3() const { return {x, y, 0}; }
constexpr Vec2 xy(Vec3 v) { return {v.x, v.y}; }

constexpr Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
constexpr Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
constexpr Vec3 operator*(Vec3 a, Vec3 b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }
constexpr Vec3 operator/(Vec3 a, Vec3 b) { return {a.x / b.x, a.y / b.y, a.z / b.z}; }
constexpr Vec3 operator-(Vec3 v) { return {-v.x, -v.y, -v.z}; }
constexpr Vec3 operator*(Vec3 v, float s) { return {v.x * s, v.y * s, v.z * s}; }
constexpr Vec3 operator*(float s, Vec3 v) { return v * s; }
constexpr Vec3 operator/(Vec3 v, float s) { return {v.x / s, v.y / s, v.z / s}; }
constexpr Vec3& operator+=(Vec3& a, Vec3 b) { return a = a + b; }
constexpr Vec3& operator-=(Vec3& a, Vec3 b) { return a = a - b; }
constexpr Vec3& operator*=(Vec3& a, Vec3 b) { return a = a * b; }
constexpr Vec3& operator/=(Vec3& a, Vec3 b) { return a = a / b; }
constexpr Vec3& operator*=(Vec3& v, float s) { return v = v * s; }
constexpr Vec3& operator/=(Vec3& v, float s) { return v = v / s; }

constexpr float dot(Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
constexpr Vec3 mix(Vec3 a, Vec3 b, float t) { return a * (1 - t) + b * t; }
constexpr Vec3 min(Vec3 a, Vec3 b) { return {min(a.x, b.x), min(a.y, b.y), min(a.z, b.z)}; }
constexpr Vec3 max(Vec3 a, Vec3 b) { return {max(a.x, b.x), max(a.y, b.y), max(a.z, b.z)}; }
constexpr Vec3 clamp(Vec3 v, Vec3 low, Vec3 high) { return min(max(v, low), high); }
inline float length(Vec3 v) { return square_root(dot(v, v)); }
inline float distance(Vec3 a, Vec3 b) { return length(a - b); }
/// The zero vector stays zero.
inline Vec3 normalize(Vec3 v) { return dot(v, v) > 0 ? v / length(v) : Vec3{}; }
/// Shortens `v` if it is longer than `limit`.
inline Vec3 limit_length(Vec3 v, float limit) { return length(v) > limit ? normalize(v) * limit : v; }
inline Vec3 move_toward(Vec3 v, Vec3 target, float step) {
    return distance(v, target) <= step ? target : v + normalize(target - v) * step;
}

constexpr Vec3 cross(Vec3 a, Vec3 b) { return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x}; }

struct Vec4 {
    float x = 0;
    float y = 0;
    float z = 0;
    float w = 0;

    constexpr bool operator==(const Vec4&) const = default;
};

constexpr Vec4 operator+(Vec4 a, Vec4 b) { return {a.x + b.x, a.y + b.y, a.z + b.z, a.w + b.w}; }
constexpr Vec4 operator-(Vec4 a, Vec4 b) { return {a.x - b.x, a.y - b.y, a.z - b.z, a.w - b.w}; }
constexpr Vec4 operator*(Vec4 a, Vec4 b) { return {a.x * b.x, a.y * b.y, a.z * b.z, a.w * b.w}; }
constexpr Vec4 operator/(Vec4 a, Vec4 b) { return {a.x / b.x, a.y / b.y, a.z / b.z, a.w / b.w}; }
constexpr Vec4 operator-(Vec4 v) { return {-v.x, -v.y, -v.z, -v.w}; }
constexpr Vec4 operator*(Vec4 v, float s) { return {v.x * s, v.y * s, v.z * s, v.w * s}; }
constexpr Vec4 operator*(float s, Vec4 v) { return v * s; }
constexpr Vec4 operator/(Vec4 v, float s) { return {v.x / s, v.y / s, v.z / s, v.w / s}; }
constexpr Vec4& operator+=(Vec4& a, Vec4 b) { return a = a + b; }
constexpr Vec4& operator-=(Vec4& a, Vec4 b) { return a = a - b; }
constexpr Vec4& operator*=(Vec4& a, Vec4 b) { return a = a * b; }
constexpr Vec4& operator/=(Vec4& a, Vec4 b) { return a = a / b; }
constexpr Vec4& operator*=(Vec4& v, float s) { return v = v * s; }
constexpr Vec4& operator/=(Vec4& v, float s) { return v = v / s; }

constexpr float dot(Vec4 a, Vec4 b) { return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w; }
constexpr Vec4 mix(Vec4 a, Vec4 b, float t) { return a * (1 - t) + b * t; }

}  // namespace rondo
