// How far a shape reaches.
#include "sim/collision/shapes/convex.h"

namespace rondo {

using namespace geometry;

namespace {

int corner_count(const Convex& convex) { return convex.kind == ConvexKind::Triangle ? 3 : convex.point_count; }

Vec3 corner_of(const Convex& convex, int index) {
    if (convex.kind == ConvexKind::Triangle) return convex.corners[index];
    return {convex.points[index].x, convex.points[index].y, 0};
}

}  // namespace

Bounds geometry::bounds_of_any(const Convex& convex) {
    if (corner_count(convex) > 0) {
        Bounds bounds = {corner_of(convex, 0), corner_of(convex, 0)};
        for (int i = 1; i < corner_count(convex); ++i) {
            bounds = {min(bounds.low, corner_of(convex, i)), max(bounds.high, corner_of(convex, i))};
        }
        return {convex.centre + bounds.low, convex.centre + bounds.high};
    }
    Vec3 reach = unsigned_of(convex.half) + Vec3{1, 1, is_2d(convex.kind) ? 0.0f : 1.0f} * convex.radius;
    if (convex.kind == ConvexKind::TurnedBox) {
        reach = unsigned_of(convex.axes[0]) * convex.half.x + unsigned_of(convex.axes[1]) * convex.half.y +
                unsigned_of(convex.axes[2]) * convex.half.z;
        // The axes are square only to a float's precision.
        reach += Vec3{1, 1, 1} * ((convex.half.x + convex.half.y + convex.half.z) * 1e-6f);
    } else {
        // The sum above may have been rounded down.
        reach *= 1 + 0x1p-23f;
    }
    return {convex.centre - reach, convex.centre + reach};
}

Vec3 furthest_point(const Convex& convex, Vec3 direction) {
    if (is_2d(convex.kind)) direction.z = 0;
    const auto toward = [&](Vec3 span) { return span * sign_of(dot(span, direction)); };
    Vec3 furthest;
    if (corner_count(convex) > 0) {
        furthest = corner_of(convex, 0);
        for (int i = 1; i < corner_count(convex); ++i) {
            if (dot(corner_of(convex, i) - furthest, direction) > 0) furthest = corner_of(convex, i);
        }
    } else if (is_aligned(convex.kind)) {
        furthest = convex.half * Vec3{sign_of(direction.x), sign_of(direction.y), sign_of(direction.z)};
    } else if (convex.kind == ConvexKind::TurnedBox) {
        furthest = toward(convex.axes[0] * convex.half.x) + toward(convex.axes[1] * convex.half.y) +
                   toward(convex.axes[2] * convex.half.z);
    } else {
        furthest = toward(convex.half) + normalize(direction) * convex.radius;
    }
    return convex.centre + furthest;
}

}  // namespace rondo
