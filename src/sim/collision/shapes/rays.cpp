// Nothing here needs a direction of unit length: times are in multiples of it, which lets a point sweep as a ray.
#include "sim/collision/shapes/passage.h"

namespace rondo {

using namespace geometry;

namespace {

/// Measured from the shape's centre.
struct LocalRay {
    Wide start;
    Wide direction;
    double duration;
};

/// From within. Of faces that are equally near, it is the one that `direction` most heads for.
Wide nearest_face(Wide start, Wide direction, Wide half, bool is_2d) {
    Passage passage = begin_passage(start, direction, 0);
    const auto note_faces = [&](Wide axis) {
        note_wall(passage, dot(start - half, axis), axis);
        note_wall(passage, -dot(start + half, axis), -axis);
    };
    note_faces({0, 1, 0});
    note_faces({1, 0, 0});
    if (!is_2d) note_faces({0, 0, 1});
    return passage.nearest_normal;
}

/// When it is between two faces.
Interval time_between(double start, double rate, double half) {
    if (rate == 0) return absolute(start) < half ? Interval{-endless, endless} : Interval{endless, -endless};
    const double near_face = __builtin_copysign(half, -rate);
    return {(near_face - start) / rate, (-near_face - start) / rate};
}

bool enters_box(const LocalRay& ray, Wide half, bool is_2d, Impact& impact) {
    const Interval x = time_between(ray.start.x, ray.direction.x, half.x);
    const Interval y = time_between(ray.start.y, ray.direction.y, half.y);
    const Interval z = is_2d ? Interval{-endless, endless} : time_between(ray.start.z, ray.direction.z, half.z);
    const double entry = max(x.low, max(y.low, z.low));
    const double exit = min(x.high, min(y.high, z.high));
    if (!((entry < exit) & (exit > 0) & (entry <= ray.duration))) return false;
    if (entry <= 0) {
        impact = {0, nearest_face(ray.start, ray.direction, half, is_2d)};
        return heads_into(ray.direction, impact.normal);
    }
    const Wide axis = winning_axis(x.low >= entry, y.low >= entry);
    impact = {entry, axis * __builtin_copysign(1.0, -dot(axis, ray.direction))};
    return true;
}

/// From outside, or `endless`. Going by the nearest approach keeps its digits when the ball is small and far.
double time_to_ball(Wide start, Wide direction, double radius) {
    const double closing = -dot(start, direction);
    if (closing <= 0) return endless;
    const double nearest_time = closing / squared(direction);
    const double inside = radius * radius - squared(start + direction * nearest_time);
    return inside > 0 ? max(nearest_time - root(inside / squared(direction)), 0.0) : endless;
}

/// A sphere or a circle is a capsule whose `half` is zero.
bool enters_capsule(const LocalRay& ray, Wide half, double radius, Impact& impact) {
    const bool is_point = !has_direction(half);
    const double per_half = is_point ? 0 : 1 / squared(half);
    const auto along = [&](Wide v) { return dot(v, half) * per_half; };
    const auto from_core = [&](Wide point) { return point - half * clamp(along(point), -1.0, 1.0); };

    double time = 0;
    if (squared(from_core(ray.start)) > radius * radius) {
        time = time_to_ball(ray.start - half, ray.direction, radius);
        if (!is_point) {
            time = min(time, time_to_ball(ray.start + half, ray.direction, radius));
            const Wide start_across = ray.start - half * along(ray.start);
            const Wide direction_across = ray.direction - half * along(ray.direction);
            const double to_side = time_to_ball(start_across, direction_across, radius);
            if (to_side < time && absolute(along(ray.start + ray.direction * to_side)) <= 1) time = to_side;
        }
        if (time == endless || time > ray.duration) return false;
    }
    const Wide outward = from_core(ray.start + ray.direction * time);
    // From the core itself, every way is out or along.
    if (!has_direction(outward) || (time == 0 && squared(outward) < 1e-22 * squared(half))) return false;
    impact = {time, unit(outward)};
    return heads_into(ray.direction, impact.normal);
}

bool enters_polygon(const LocalRay& ray, const Convex& polygon, Impact& impact) {
    Passage passage = begin_passage(ray.start, ray.direction, ray.duration);
    for (int i = 0, before = polygon.point_count - 1; i < polygon.point_count; before = i++) {
        const Wide corner = widen(polygon.points[i]);
        const Wide normal = right_of(corner - widen(polygon.points[before]));
        if (!pass_walls(passage, normal, {-endless, dot(corner, normal)})) return false;
    }
    return find_impact(passage, impact);
}

/// Where it crosses the plane of a triangle or the line of an edge, with `corner` measured from the ray's start.
bool crosses_plane(const LocalRay& ray, Wide corner, Wide front, Impact& impact) {
    const double rate = dot(ray.direction, front);
    if (rate == 0 || !has_direction(front)) return false;
    const double time = dot(corner, front) / rate + 0.0;
    if (!(time >= 0 && time <= ray.duration) || (time == 0 && rate > 0)) return false;
    impact = {time, unit(rate < 0 ? front : -front)};
    return true;
}

/// Neighbours do the same sums for an edge that they share, but for the sign, so no ray slips between them.
bool crosses_triangle(const LocalRay& ray, const Vec3 (&corners)[3], Impact& impact) {
    const Wide a = widen(corners[0]) - ray.start;
    const Wide b = widen(corners[1]) - ray.start;
    const Wide c = widen(corners[2]) - ray.start;
    const Wide sides = {dot(cross(a, b), ray.direction), dot(cross(b, c), ray.direction),
                        dot(cross(c, a), ray.direction)};
    if ((lowest_of(sides) < 0) == (highest_of(sides) > 0)) return false;
    const Wide front = cross(widen(corners[1]) - widen(corners[0]), widen(corners[2]) - widen(corners[0]));
    return crosses_plane(ray, a, front, impact);
}

bool crosses_edge(const LocalRay& ray, const Vec2* ends, Impact& impact) {
    const Wide a = widen(ends[0]) - ray.start;
    const Wide b = widen(ends[1]) - ray.start;
    const Wide side = right_of(ray.direction);
    if (dot(a, side) * dot(b, side) > 0) return false;
    return crosses_plane(ray, a, right_of(widen(ends[1]) - widen(ends[0])), impact);
}

bool find_ray_impact(const Convex& convex, const LocalRay& ray, Impact& impact) {
    switch (convex.kind) {
        case ConvexKind::Triangle: return crosses_triangle(ray, convex.corners, impact);
        case ConvexKind::Polygon: return enters_polygon(ray, convex, impact);
        case ConvexKind::Edge: return crosses_edge(ray, convex.points, impact);
        default: return enters_capsule(ray, widen(convex.half), convex.radius, impact);
    }
}

inline bool report(Wide origin, Wide direction, float max_distance, const Impact& impact, SurfaceHit& hit) {
    const Wide point = origin + direction * impact.time;
    // A NaN in the ray can pass the comparisons on the way here, but not this one.
    if (!(absolute(sum_of(point)) < endless && max_distance >= 0)) return false;
    const float distance = static_cast<float>(impact.time);
    hit = {distance, distance > 0 ? distance / max_distance : 0, narrow(impact.normal), narrow(point)};
    return true;
}

[[gnu::flatten]] bool hits_box(const Convex& box, Wide origin, Wide direction, float max_distance, SurfaceHit& hit) {
    const Vec3* frame = box.kind == ConvexKind::TurnedBox ? box.axes : nullptr;
    const LocalRay ray = {into_frame(frame, origin - widen(box.centre)), into_frame(frame, direction), max_distance};
    Impact impact;
    if (!enters_box(ray, widen(box.half), is_2d(box.kind), impact)) return false;
    return report(origin, direction, max_distance, {impact.time, out_of_frame(frame, impact.normal)}, hit);
}

/// Kept apart so that a ray against a box, the commonest case, has the registers to itself.
[[gnu::noinline]] bool hits_other(const Convex& convex, Wide origin, Wide direction, float max_distance,
                                  SurfaceHit& hit) {
    Impact impact;
    return find_ray_impact(convex, {origin - widen(convex.centre), direction, max_distance}, impact) &&
           report(origin, direction, max_distance, impact, hit);
}

}  // namespace

bool ray_hit(const Convex& convex, Vec3 origin, Vec3 direction, float max_distance, SurfaceHit& hit) {
    const Wide start = {origin.x, origin.y, is_2d(convex.kind) ? 0 : origin.z};
    const Wide way = {direction.x, direction.y, is_2d(convex.kind) ? 0 : direction.z};
    if (is_aligned(convex.kind) || convex.kind == ConvexKind::TurnedBox)
        return hits_box(convex, start, way, max_distance, hit);
    return hits_other(convex, start, way, max_distance, hit);
}

}  // namespace rondo
