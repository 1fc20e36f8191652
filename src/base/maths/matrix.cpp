#include <rondo/matrix.h>

namespace rondo {

static Vec4 extend(Vec3 v, float w) { return {v.x, v.y, v.z, w}; }
static Vec3 shorten(Vec4 v) { return {v.x, v.y, v.z}; }

Mat4 transform_matrix(Vec3 position, Vec3 scale, Quat rotation) {
    const auto [x, y, z, w] = rotation;
    return {{extend(Vec3{1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w)} * scale.x, 0),
             extend(Vec3{2 * (x * y - z * w), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w)} * scale.y, 0),
             extend(Vec3{2 * (x * z + y * w), 2 * (y * z - x * w), 1 - 2 * (x * x + y * y)} * scale.z, 0),
             extend(position, 1)}};
}

Mat4 view_matrix(Vec3 eye, Vec3 target, Vec3 up) {
    const Vec3 back = eye == target ? Vec3{0, 0, 1} : normalize(eye - target);
    Vec3 right = cross(normalize(up), back);
    // Looking along `up` leaves the roll open. From straight above, -Z is then at the top, like north on a map.
    if (dot(right, right) < 1e-12f) right = cross(absolute(back.z) < 0.9f ? Vec3{0, 0, -1} : Vec3{0, 1, 0}, back);
    right = normalize(right);
    const Vec3 above = cross(back, right);
    return transpose({{extend(right, -dot(right, eye)),
                       extend(above, -dot(above, eye)),
                       extend(back, -dot(back, eye)),
                       {0, 0, 0, 1}}});
}

Mat4 perspective_matrix(float field_of_view, float aspect, float near_plane, float far_plane) {
    const float zoom = 1 / tangent(field_of_view / 2);
    const float depth = near_plane - far_plane;
    return {{{zoom / aspect, 0, 0, 0},
             {0, zoom, 0, 0},
             {0, 0, (far_plane + near_plane) / depth, -1},
             {0, 0, 2 * far_plane * near_plane / depth, 0}}};
}

Mat4 orthographic_matrix(Vec2 size, float near_plane, float far_plane) {
    const float depth = near_plane - far_plane;
    return {{{2 / size.x, 0, 0, 0},
             {0, 2 / size.y, 0, 0},
             {0, 0, 2 / depth, 0},
             {0, 0, (far_plane + near_plane) / depth, 1}}};
}

Mat4 transpose(const Mat4& m) {
    const auto& [a, b, c, d] = m.columns;
    return {{{a.x, b.x, c.x, d.x}, {a.y, b.y, c.y, d.y}, {a.z, b.z, c.z, d.z}, {a.w, b.w, c.w, d.w}}};
}

Mat4 inverse(const Mat4& m) {
    // Laplace expansion by the 2 x 2 minors of the left and right column pairs, written as cross products.
    const auto& [a, b, c, d] = m.columns;
    const Vec3 left = cross(shorten(a), shorten(b));
    const Vec3 right = cross(shorten(c), shorten(d));
    const Vec3 left_w = shorten(a) * b.w - shorten(b) * a.w;
    const Vec3 right_w = shorten(c) * d.w - shorten(d) * c.w;
    const float determinant = dot(left, right_w) + dot(right, left_w);
    if (determinant == 0) return {};
    return transpose({{extend(cross(shorten(b), right_w) + right * b.w, -dot(shorten(b), right)) / determinant,
                       extend(cross(right_w, shorten(a)) - right * a.w, dot(shorten(a), right)) / determinant,
                       extend(cross(shorten(d), left_w) + left * d.w, -dot(shorten(d), left)) / determinant,
                       extend(cross(left_w, shorten(c)) - left * c.w, dot(shorten(c), left)) / determinant}});
}

}  // namespace rondo
