// Convex shapes placed in the world, and what two of them can be asked. A 2D shape ignores Z, answers with a Z of
// zero, and never meets a 3D one. Swapping two shapes turns the normal round and changes nothing else, unless they
// are the same in every bit: then the first leaves along a positive axis.
#pragma once

#include <rondo/shapes.h>
#include <rondo/transform.h>

namespace rondo {

enum class ConvexKind : uint8_t {
    Sphere,
    Capsule,
    AlignedBox,
    TurnedBox,
    Triangle,
    Circle,
    Capsule2D,
    AlignedRect,
    Polygon,  ///< A turned rectangle is one too.
    Edge,
};

constexpr bool is_2d(ConvexKind kind) { return kind >= ConvexKind::Circle; }
constexpr bool is_ball(ConvexKind kind) { return kind == ConvexKind::Sphere || kind == ConvexKind::Circle; }
constexpr bool is_aligned(ConvexKind kind) { return kind == ConvexKind::AlignedBox || kind == ConvexKind::AlignedRect; }

/// Everything within `radius` of a core, which is a point, a segment, a box or a polygon. Make one with a function
/// below. Of the union, only what the kind uses has a value.
struct Convex {
    ConvexKind kind = ConvexKind::Sphere;
    uint8_t point_count = 0;
    Vec3 centre = {};  ///< Corners and points are measured from here, and need not surround it.
    Vec3 half = {};    ///< Half a box's size, or from a capsule's centre to one end of its core.
    float radius = 0;
    union {
        Vec3 axes[3];                     ///< Of a turned box.
        Vec3 corners[3];                  ///< Of a triangle, which has two sides.
        Vec2 points[max_polygon_points];  ///< Of a polygon, counter-clockwise, or of an edge.
    };

    Convex() {}
};

/// A radius of zero makes a point.
inline Convex sphere_convex(Vec3 centre, float radius) {
    Convex convex;
    convex.centre = centre;
    convex.radius = radius;
    return convex;
}

inline Convex circle_convex(Vec2 centre, float radius) {
    Convex convex = sphere_convex({centre.x, centre.y, 0}, radius);
    convex.kind = ConvexKind::Circle;
    return convex;
}

inline Convex box_convex(Vec3 centre, Vec3 half) {
    Convex convex;
    convex.kind = ConvexKind::AlignedBox;
    convex.centre = centre;
    convex.half = half;
    return convex;
}

inline Convex rect_convex(Vec2 centre, Vec2 half) {
    Convex convex = box_convex({centre.x, centre.y, 0}, {half.x, half.y, 0});
    convex.kind = ConvexKind::AlignedRect;
    return convex;
}

/// The corners are measured from `origin` and kept as they are, so triangles that share an edge leave no crack.
/// One without area acts as the segment or point that it is.
inline Convex triangle_convex(Vec3 a, Vec3 b, Vec3 c, Vec3 origin = {}) {
    Convex convex;
    convex.kind = ConvexKind::Triangle;
    convex.centre = origin;
    convex.corners[0] = a;
    convex.corners[1] = b;
    convex.corners[2] = c;
    return convex;
}

inline Convex edge_convex(Vec2 a, Vec2 b, Vec2 origin = {}) {
    Convex convex;
    convex.kind = ConvexKind::Edge;
    convex.point_count = 2;
    convex.centre = {origin.x, origin.y, 0};
    convex.points[0] = a;
    convex.points[1] = b;
    return convex;
}

/// The hull of up to `max_polygon_points` points in any order. If they lie in a line it is an edge.
Convex polygon_convex(Span<const Vec2> points, Vec2 origin = {});

namespace geometry {

/// Far beyond any world, and small enough that its square is still a float.
inline constexpr float largest_coordinate = 1e18f;

inline Vec3 unsigned_of(Vec3 v) { return {absolute(v.x), absolute(v.y), absolute(v.z)}; }

/// One comparison, which a NaN anywhere fails too.
inline bool is_within_reach(Vec3 centre, Vec3 half) {
    const Vec3 reach = unsigned_of(centre) + half;
    return reach.x + reach.y + reach.z < largest_coordinate;
}

/// Returns what `shape_problem` does.
const char* place_any_shape(const CollisionShape& shape, const Transform& transform, Convex& convex);

Bounds bounds_of_any(const Convex& convex);

}  // namespace geometry

/// False for a mesh or tiles, and for a shape that `shape_problem` has something to say about.
/// Round shapes stay round: a sphere or circle takes the largest of its scales, and a capsule its height from Y and its
/// radius from the largest of the others. A negative scale mirrors the offset and a polygon's points.
inline bool place_shape(const CollisionShape& shape, const Transform& transform, Convex& convex) {
    const bool is_rect = shape.kind == ShapeKind::Rect;
    if ((is_rect || shape.kind == ShapeKind::Box) && transform.rotation == Quat{}) {
        Vec3 centre = transform.position + shape.offset * transform.scale;
        Vec3 half = shape.size * geometry::unsigned_of(transform.scale) * 0.5f;
        if (is_rect) centre.z = half.z = 0;
        if (half.x > 0 && half.y > 0 && (is_rect || half.z > 0) && geometry::is_within_reach(centre, half)) {
            convex.kind = is_rect ? ConvexKind::AlignedRect : ConvexKind::AlignedBox;
            convex.point_count = 0;
            convex.centre = centre;
            convex.half = half;
            convex.radius = 0;
            return true;
        }
    }
    if (shape.kind == ShapeKind::Mesh || shape.kind == ShapeKind::Tiles) return false;
    return !geometry::place_any_shape(shape, transform, convex);
}

/// Why it cannot be placed, as a clause such as "its position is not finite", or null if it can. Of a mesh or tiles it
/// judges only the transform and the offset.
const char* shape_problem(const CollisionShape& shape, const Transform& transform);

/// Shapes that overlap have bounds that overlap or touch, however they are rounded.
inline Bounds bounds_of(const Convex& convex) {
    if (is_aligned(convex.kind)) return {convex.centre - convex.half, convex.centre + convex.half};
    if (!is_ball(convex.kind)) return geometry::bounds_of_any(convex);
    const Vec3 reach = {convex.radius, convex.radius, is_2d(convex.kind) ? 0 : convex.radius};
    return {convex.centre - reach, convex.centre + reach};
}

inline Convex moved(Convex convex, Vec3 offset) {
    convex.centre += {offset.x, offset.y, is_2d(convex.kind) ? 0 : offset.z};
    return convex;
}

/// The point of it that is furthest along `direction`.
Vec3 furthest_point(const Convex& convex, Vec3 direction);

/// Moving `a` by `normal * depth` is the shortest way to part it from `b`.
struct Penetration {
    Vec3 normal = {};
    float depth = 0;
    Vec3 point = {};  ///< In both shapes, and in the middle of the patch where two faces meet.
};

/// False, with `result` untouched, if they are apart or only touch.
bool penetration(const Convex& a, const Convex& b, Penetration& result);

struct Separation {
    float distance = 0;  ///< Minus the depth when they overlap, and infinite between 2D and 3D.
    Vec3 normal = {};    ///< From `b` toward `a`, and of unit length even when they just touch.
    Vec3 on_a = {};
    Vec3 on_b = {};  ///< `on_a` is `on_b + normal * distance`.
};

Separation separation(const Convex& a, const Convex& b);

struct SurfaceHit {
    float distance = 0;  ///< How far the ray or the shape went.
    float fraction = 0;  ///< That as a part of the motion, or of the ray's `max_distance`.
    Vec3 normal = {};    ///< Out of what was hit.
    Vec3 point = {};
};

// One rule covers every start: what begins touching or inside hits at distance zero if it heads deeper, with the normal
// of the shortest way out, and does not hit if it heads out or along the surface. Nor is it a hit to graze a surface
// without entering, or not to move. A miss leaves `hit` untouched. A triangle or an edge has no inside, so a ray that
// starts on one hits if it heads against the front: the counter-clockwise side of a triangle, and the right of an edge.

/// `direction` has unit length, in the XY plane for a 2D shape. `max_distance` may be infinite.
bool ray_hit(const Convex& convex, Vec3 origin, Vec3 direction, float max_distance, SurfaceHit& hit);

bool sweep_hit(const Convex& moving, Vec3 motion, const Convex& still, SurfaceHit& hit);

}  // namespace rondo
