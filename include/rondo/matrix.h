// Transforms and projections.
#pragma once

#include <rondo/quaternion.h>

namespace rondo {

/// Multiplies column vectors on its right, as in glTF. The default is the identity.
struct Mat4 {
    Vec4 columns[4] = {{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}};
};

constexpr Vec4 operator*(const Mat4& m, Vec4 v) {
    return m.columns[0] * v.x + m.columns[1] * v.y + m.columns[2] * v.z + m.columns[3] * v.w;
}

/// Applies `b`, then `a`.
constexpr Mat4 operator*(const Mat4& a, const Mat4& b) {
    return {{a * b.columns[0], a * b.columns[1], a * b.columns[2], a * b.columns[3]}};
}

/// Divides by w, so it also works for projections.
constexpr Vec3 transform_point(const Mat4& m, Vec3 point) {
    const Vec4 p = m * Vec4{point.x, point.y, point.z, 1};
    return Vec3{p.x, p.y, p.z} / p.w;
}

/// Leaves out the translation.
constexpr Vec3 transform_direction(const Mat4& m, Vec3 direction) {
    const Vec4 d = m * Vec4{direction.x, direction.y, direction.z, 0};
    return {d.x, d.y, d.z};
}

/// Scales, then rotates, then moves.
RONDO_API Mat4 transform_matrix(Vec3 position, Vec3 scale = {1, 1, 1}, Quat rotation = {});

/// From the world to the space of an eye that looks along -Z.
RONDO_API Mat4 view_matrix(Vec3 eye, Vec3 target, Vec3 up = {0, 1, 0});

/// Both projections map the near plane to a depth of -1 and the far plane to 1.
RONDO_API Mat4 perspective_matrix(float field_of_view, float aspect, float near_plane, float far_plane);
RONDO_API Mat4 orthographic_matrix(Vec2 size, float near_plane, float far_plane);

RONDO_API Mat4 transpose(const Mat4& m);

/// A matrix that has no inverse gives the identity.
RONDO_API Mat4 inverse(const Mat4& m);

}  // namespace rondo
