// Rotations in 3D.
#pragma once

#include <rondo/vector.h>

namespace rondo {

/// A unit quaternion. The default does not rotate.
struct Quat {
    float x = 0;
    float y = 0;
    float z = 0;
    float w = 1;

    constexpr bool operator==(const Quat&) const = default;
};

/// Rotates by `b`, then by `a`.
constexpr Quat operator*(Quat a, Quat b) {
    return {a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y, a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
            a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w, a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
}

constexpr Quat inverse(Quat q) { return {-q.x, -q.y, -q.z, q.w}; }

constexpr Vec3 rotate(Vec3 v, Quat q) {
    const Vec3 axis = {q.x, q.y, q.z};
    const Vec3 twice = 2 * cross(axis, v);
    return v + q.w * twice + cross(axis, twice);
}

/// Counter-clockwise, seen from the tip of `axis`, which may have any length.
RONDO_API Quat rotation_about(Vec3 axis, float angle);

/// Rolls about Z, then pitches about X, then yaws about Y.
RONDO_API Quat rotation_from_angles(float yaw, float pitch, float roll);

/// For a character: turns a model's front, which is +Z, to `direction`. It stays upright, so Y is ignored.
inline Quat rotation_facing(Vec3 direction) {
    if (direction.x == 0 && direction.z == 0) return {};
    return rotation_about({0, 1, 0}, arc_tangent(direction.x, direction.z));
}

/// For a camera: turns -Z to `forward`, and keeps +Y as close to `up` as it can. To aim a model, give it `-forward`.
RONDO_API Quat rotation_toward(Vec3 forward, Vec3 up = {0, 1, 0});

/// Removes the drift that many multiplications leave.
RONDO_API Quat normalize(Quat q);

/// Turns from `a` to `b` the short way, at a steady rate.
RONDO_API Quat mix(Quat a, Quat b, float t);

}  // namespace rondo
