#include <rondo/matrix.h>

namespace rondo {

static Vec4 as_vector(Quat q) { return {q.x, q.y, q.z, q.w}; }

static Quat unit_quaternion(Vec4 v) {
    const float size = square_root(dot(v, v));
    return size > 0 ? Quat{v.x / size, v.y / size, v.z / size, v.w / size} : Quat{};
}

Quat normalize(Quat q) { return unit_quaternion(as_vector(q)); }

Quat rotation_about(Vec3 axis, float angle) {
    if (axis == Vec3{}) return {};
    const Vec3 v = normalize(axis) * sine(angle / 2);
    return {v.x, v.y, v.z, cosine(angle / 2)};
}

Quat rotation_from_angles(float yaw, float pitch, float roll) {
    return rotation_about({0, 1, 0}, yaw) * rotation_about({1, 0, 0}, pitch) * rotation_about({0, 0, 1}, roll);
}

Quat rotation_toward(Vec3 forward, Vec3 up) {
    const Mat4 turned = transpose(view_matrix({}, forward, up));
    const Vec4 x = turned.columns[0];
    const Vec4 y = turned.columns[1];
    const Vec4 z = turned.columns[2];
    // Each of these is a multiple of the answer. The one built on its largest component cannot cancel to noise.
    if (x.x + y.y + z.z > 0) return unit_quaternion({y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z});
    if (x.x >= y.y && x.x >= z.z) return unit_quaternion({1 + x.x - y.y - z.z, x.y + y.x, x.z + z.x, y.z - z.y});
    if (y.y >= z.z) return unit_quaternion({x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z});
    return unit_quaternion({x.z + z.x, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x});
}

Quat mix(Quat a, Quat b, float t) {
    const Vec4 from = as_vector(a);
    const Vec4 to = dot(from, as_vector(b)) < 0 ? -as_vector(b) : as_vector(b);
    const float angle = arc_cosine(dot(from, to));
    if (angle < 1e-3f) return unit_quaternion(mix(from, to, t));
    return unit_quaternion(from * sine((1 - t) * angle) + to * sine(t * angle));
}

}  // namespace rondo
