// How far apart two shapes are, or how deep in each other. The gap between two shapes is that between their cores,
// less the radii: from the nearest points while the cores are apart, and from separating axes once they meet.
#include "sim/collision/shapes/aligned.h"

namespace rondo {

using namespace geometry;

namespace {

/// A capsule that only crosses an edge is square to the normal too, and this tells the two cases apart where it is
/// cheap.
bool may_lie_along(const CorePair& pair, Wide normal) {
    const Wide span = pair.a.corners[1] - pair.a.corners[0];
    if (pair.b.count == 2) {
        const Wide other = pair.b.corners[1] - pair.b.corners[0];
        return squared(cross(span, other)) < 1e-10 * squared(span) * squared(other);
    }
    const double rise = is_box(pair.b) ? sum_of(unsigned_of(span * normal)) : absolute(dot(span, normal));
    return rise < 1e-5 * pair.a.size;
}

/// A capsule that lies along a face or an edge is equally near over a stretch, of which the middle is wanted.
void centre_on_stretch(const CorePair& pair, Wide place, CoreGap& gap) {
    if (pair.a.count == 2 && may_lie_along(pair, gap.normal))
        find_middle(pair, place - gap.normal * gap.distance, gap.on_b);
}

/// False if they are too near for the line between them to have a direction.
bool gap_from_points(const CorePair& pair, const NearestPoints& points, CoreGap& gap) {
    const Wide between = points.on_a - points.on_b;
    const double distance = length(between);
    if (distance <= pair.noise) return false;
    gap = {distance, between * (1 / distance), points.on_b};
    return true;
}

inline void report(Penetration& result, Wide normal, double depth, Wide point) {
    result = {narrow(normal), static_cast<float>(depth), narrow(point)};
}

/// The middle of what both shapes cover of the line from the core of `b` to that of `a`.
double shared_middle(double distance, double a_radius, double b_radius) {
    return (max(distance - a_radius, -b_radius) + min(distance + a_radius, b_radius)) / 2;
}

[[gnu::flatten]] bool aligned_penetration(const Convex& a, const Convex& b, Penetration& result) {
    const Wide offset = widen(a.centre) - widen(b.centre);
    const Wide gaps = aligned_gaps(a, offset, b);
    if (!(highest_of(gaps) < 0)) return false;
    const AxisGap gap = widest_aligned_gap(a, offset, b, gaps);
    report(result, gap.normal, -gap.distance, widen(b.centre) + aligned_middle(a, offset, b));
    return true;
}

bool ball_penetration(const Convex& a, const Convex& b, Penetration& result) {
    const Wide offset = widen(a.centre) - widen(b.centre);
    const double reach = static_cast<double>(a.radius) + b.radius;
    if (!(squared(offset) < reach * reach)) return false;
    const double distance = length(offset);
    const Wide normal = distance > 0 ? offset * (1 / distance) : Wide{0, is_in_order(a, b) ? 1.0 : -1.0, 0};
    report(result, normal, reach - distance, widen(b.centre) + normal * shared_middle(distance, a.radius, b.radius));
    return true;
}

bool ball_box_penetration(const Convex& ball, const Convex& box, double sign, Penetration& result) {
    const Vec3* frame = box.kind == ConvexKind::TurnedBox ? box.axes : nullptr;
    const Wide centre = into_frame(frame, widen(ball.centre) - widen(box.centre));
    const Wide half = widen(box.half);
    const Wide outside = centre - lower(higher(centre, -half), half);
    const double radius = ball.radius;
    if (has_direction(outside)) {
        if (!(squared(outside) < radius * radius)) return false;
        const Wide to_centre = out_of_frame(frame, outside);
        const double distance = length(outside);
        report(result, to_centre * (sign / distance), radius - distance, widen(ball.centre) - to_centre);
        return true;
    }
    Wide gaps = unsigned_of(centre) - half;
    if (is_2d(box.kind)) gaps.z = -endless;
    const double widest = highest_of(gaps);
    if (!(widest < radius)) return false;
    const Wide axis = winning_axis(gaps.x >= widest, gaps.y >= widest);
    const Wide normal = axis * (__builtin_copysign(1.0, dot(centre, axis) + 0.0) * sign);
    report(result, out_of_frame(frame, normal), radius - widest, widen(ball.centre));
    return true;
}

bool core_penetration(const Convex& a, const Convex& b, double sign, Penetration& result) {
    CorePair pair;
    make_pair(a, b, pair);
    const double reach = pair.a.radius + pair.b.radius;
    Wide point = pair.place;
    if (is_thin(pair.a)) {
        const NearestPoints points = nearest_points(pair, pair.place);
        if (squared(points.on_a - points.on_b) >= max(reach * reach, pair.noise * pair.noise)) return false;
        if (CoreGap gap; gap_from_points(pair, points, gap)) {
            if (gap.distance >= reach) return false;
            centre_on_stretch(pair, pair.place, gap);
            point = gap.on_b + gap.normal * shared_middle(gap.distance, pair.a.radius, pair.b.radius);
            report(result, out_of_frame(pair.frame, gap.normal * sign), reach - gap.distance, world_point(pair, point));
            return true;
        }
        point = points.on_b;
    }
    // What only touches must not overlap by the rounding of a slanted axis.
    const double enough = reach - 1e-3 * pair.noise;
    AxisGap gap;
    if (pair.is_2d && !is_thin(pair.a)) {
        if (!find_polygon_overlap(pair, enough, gap, point)) return false;
    } else {
        gap = widest_gap(pair, pair.place, enough);
        if (!(gap.distance < enough)) return false;
        if (pair.a.count != 1) find_middle(pair, pair.place, point);
    }
    report(result, out_of_frame(pair.frame, gap.normal * sign), reach - gap.distance, world_point(pair, point));
    return true;
}

Separation make_separation(double distance, Wide normal, Wide on_b) {
    return {static_cast<float>(distance), narrow(normal), narrow(on_b + normal * distance), narrow(on_b)};
}

Separation aligned_separation(const Convex& a, const Convex& b) {
    const Wide offset = widen(a.centre) - widen(b.centre);
    const Wide gaps = aligned_gaps(a, offset, b);
    AxisGap gap = widest_aligned_gap(a, offset, b, gaps);
    if (gap.distance > 0) {
        const Wide apart = higher(gaps, {});
        const Wide between = {__builtin_copysign(apart.x, offset.x), __builtin_copysign(apart.y, offset.y),
                              __builtin_copysign(apart.z, offset.z)};
        gap = {length(between), unit(between)};
    }
    const Wide on_b = aligned_middle(a, offset - gap.normal * gap.distance, b);
    return make_separation(gap.distance, gap.normal, widen(b.centre) + on_b);
}

Separation core_separation(const Convex& a, const Convex& b) {
    CorePair pair;
    make_pair(a, b, pair);
    const CoreGap gap = gap_between(pair, pair.place);
    return make_separation(gap.distance - (pair.a.radius + pair.b.radius), out_of_frame(pair.frame, gap.normal),
                           world_point(pair, gap.on_b + gap.normal * pair.b.radius));
}

}  // namespace

CoreGap geometry::gap_between(const CorePair& pair, Wide place) {
    CoreGap gap = {};
    if (is_thin(pair.a) && gap_from_points(pair, nearest_points(pair, place), gap)) {
        centre_on_stretch(pair, place, gap);
        return gap;
    }
    // If closing the widest gap makes them touch, then that is the distance, and it is where they are nearest.
    const AxisGap widest = widest_gap(pair, place);
    gap = {widest.distance, widest.normal, place - widest.normal * widest.distance};
    if (pair.a.count == 1) return gap;
    if (find_middle(pair, place - gap.normal * gap.distance, gap.on_b)) {
        gap.on_b = gap.on_b + gap.normal * (shadow_of(pair.b, gap.normal).high - dot(gap.on_b, gap.normal));
        return gap;
    }
    const NearestPoints points = nearest_points(pair, place);
    gap.on_b = points.on_b;
    if (gap.distance > -pair.noise) gap_from_points(pair, points, gap);
    return gap;
}

bool penetration(const Convex& a, const Convex& b, Penetration& result) {
    if (are_aligned(a, b)) return aligned_penetration(a, b, result);
    if (is_2d(a.kind) != is_2d(b.kind)) return false;
    if (is_ball(a.kind) && is_ball(b.kind)) return ball_penetration(a, b, result);
    const bool is_ordered = is_in_order(a, b);
    const Convex& first = is_ordered ? a : b;
    const Convex& second = is_ordered ? b : a;
    const double sign = is_ordered ? 1 : -1;
    if (is_ball(first.kind) && (is_aligned(second.kind) || second.kind == ConvexKind::TurnedBox)) {
        return ball_box_penetration(first, second, sign, result);
    }
    return core_penetration(first, second, sign, result);
}

Separation separation(const Convex& a, const Convex& b) {
    if (is_2d(a.kind) != is_2d(b.kind)) return {static_cast<float>(endless), {0, 1, 0}, a.centre, b.centre};
    if (are_aligned(a, b)) return aligned_separation(a, b);
    if (is_in_order(a, b)) return core_separation(a, b);
    const Separation swapped = core_separation(b, a);
    return {swapped.distance, Vec3{} - swapped.normal, swapped.on_b, swapped.on_a};
}

}  // namespace rondo
