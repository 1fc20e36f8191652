// The nearest points of two cores, each case in closed form.
#include "sim/collision/shapes/cores.h"

namespace rondo::geometry {

namespace {

/// The best of the candidates so far.
struct Closest {
    NearestPoints points = {};
    double distance_squared = endless;
};

void consider(Closest& closest, NearestPoints points) {
    const double distance_squared = squared(points.on_a - points.on_b);
    if (distance_squared < closest.distance_squared) closest = {points, distance_squared};
}

Wide within_box(Wide point, Wide half) { return lower(higher(point, -half), half); }

/// How far along a segment it comes nearest to a point, from 0 to 1.
double nearest_fraction(Wide from, Wide span, Wide point) {
    const double along = dot(point - from, span);
    if (along <= 0) return 0;
    return along >= squared(span) ? 1 : along / squared(span);
}

Wide within_segment(Wide from, Wide span, Wide point) { return from + span * nearest_fraction(from, span, point); }

NearestPoints segment_to_segment(Wide a, Wide a_span, Wide b, Wide b_span) {
    const Wide normal = cross(a_span, b_span);
    // If they are parallel, any start will do.
    const double fraction =
        has_direction(normal) ? clamp(dot(cross(b - a, b_span), normal) / squared(normal), 0.0, 1.0) : 0;
    const Wide on_b = within_segment(b, b_span, a + a_span * fraction);
    return {within_segment(a, a_span, on_b), on_b};
}

/// The slope of the squared distance rises along the segment, in straight pieces that bend where it crosses the plane
/// of a face. Once no bend is left between a falling place and a rising one, the lowest is found by proportion.
NearestPoints segment_to_box(Wide from, Wide span, Wide half) {
    const auto slope_at = [&](double fraction) {
        const Wide point = from + span * fraction;
        return dot(point - within_box(point, half), span);
    };
    double fractions[8] = {0, 1};
    double slopes[8] = {slope_at(0), slope_at(1)};
    double fraction = slopes[0] >= 0 ? 0 : 1;
    if (slopes[0] < 0 && slopes[1] > 0) {
        const Wide per_span = {steep_inverse(span.x), steep_inverse(span.y), steep_inverse(span.z)};
        const Wide at_low = (-half - from) * per_span;
        const Wide at_high = (half - from) * per_span;
        const double bends[] = {at_low.x, at_low.y, at_low.z, at_high.x, at_high.y, at_high.z};
        int falling = 0;
        int rising = 1;
        for (int i = 2; i < 8; ++i) {
            fractions[i] = bends[i - 2];
            slopes[i] = slope_at(fractions[i]);
            falling += (i - falling) * ((slopes[i] < 0) & (fractions[i] > fractions[falling]));
            rising += (i - rising) * ((slopes[i] >= 0) & (fractions[i] < fractions[rising]));
        }
        const double part = slopes[falling] / (slopes[falling] - slopes[rising]);
        fraction = fractions[falling] + (fractions[rising] - fractions[falling]) * part;
    }
    const Wide point = from + span * fraction;
    return {point, within_box(point, half)};
}

Wide next_corner(const Core& core, int index) { return core.corners[index + 1 == core.count ? 0 : index + 1]; }

Wide normal_of(const Core& polygon) {
    return cross(polygon.corners[1] - polygon.corners[0], polygon.corners[2] - polygon.corners[1]);
}

/// Considers the point straight under `point`, if that is on the face.
bool consider_face(Closest& closest, const Core& polygon, Wide normal, Wide point) {
    if (!has_direction(normal)) return false;
    for (int i = 0; i < polygon.count; ++i) {
        const Wide from = polygon.corners[i];
        if (dot(cross(next_corner(polygon, i) - from, point - from), normal) <= 0) return false;
    }
    consider(closest, {point, point - normal * (dot(point - polygon.corners[0], normal) / squared(normal))});
    return true;
}

NearestPoints point_to_core(Wide point, const Core& core) {
    if (is_box(core)) return {point, within_box(point, core.half)};
    if (core.count == 1) return {point, core.corners[0]};
    if (core.count == 2) return {point, within_segment(core.corners[0], core.corners[1] - core.corners[0], point)};
    Closest closest;
    if (consider_face(closest, core, normal_of(core), point)) return closest.points;
    for (int i = 0; i < core.count; ++i) {
        consider(closest, {point, within_segment(core.corners[i], next_corner(core, i) - core.corners[i], point)});
    }
    return closest.points;
}

NearestPoints segment_to_polygon(Wide from, Wide span, const Core& polygon) {
    Closest closest;
    const Wide normal = normal_of(polygon);
    const double start_height = dot(from - polygon.corners[0], normal);
    const double end_height = start_height + dot(span, normal);
    // If the part that is nearest to the plane is over the face, no edge can be nearer.
    double lowest = absolute(start_height) <= absolute(end_height) ? 0 : 1;
    if ((start_height < 0) != (end_height < 0)) lowest = start_height / (start_height - end_height);
    if (consider_face(closest, polygon, normal, from + span * lowest)) return closest.points;

    for (int i = 0; i < polygon.count; ++i) {
        const Wide corner = polygon.corners[i];
        consider(closest, segment_to_segment(from, span, corner, next_corner(polygon, i) - corner));
    }
    return closest.points;
}

NearestPoints segment_to_core(Wide from, Wide span, const Core& core) {
    if (is_box(core)) return segment_to_box(from, span, core.half);
    if (core.count > 2) return segment_to_polygon(from, span, core);
    return segment_to_segment(from, span, core.corners[0], core.corners[core.count - 1] - core.corners[0]);
}

Wide corner_of(const Core& core, int index) {
    if (!is_box(core)) return core.corners[index];
    return core.axes[0] * (index & 1 ? core.half.x : -core.half.x) +
           core.axes[1] * (index & 2 ? core.half.y : -core.half.y) +
           core.axes[2] * (index & 4 ? core.half.z : -core.half.z);
}

Wide within_core(const Core& core, Wide point) {
    if (!is_box(core)) return point_to_core(point, core).on_b;
    const Wide local = {dot(point, core.axes[0]), dot(point, core.axes[1]), dot(point, core.axes[2])};
    const Wide inside = within_box(local, core.half);
    return core.axes[0] * inside.x + core.axes[1] * inside.y + core.axes[2] * inside.z;
}

/// Either an edge of `a` is nearest to `b`, or a corner of `b` is nearest to a face of `a`.
NearestPoints solid_to_core(const Core& a, Wide place, const Core& b) {
    Closest closest;
    const auto consider_edge = [&](Wide from, Wide to) {
        consider(closest, segment_to_core(place + from, to - from, b));
    };
    for (int i = 0; i < a.count; ++i) consider_edge(a.corners[i], next_corner(a, i));
    for (int i = 0; is_box(a) && i < 8; ++i) {
        for (int bit = 1; bit < 8; bit *= 2) {
            if (!(i & bit)) consider_edge(corner_of(a, i), corner_of(a, i | bit));
        }
    }
    for (int i = 0; i < (is_box(b) ? 8 : b.count); ++i) {
        const Wide corner = corner_of(b, i);
        consider(closest, {place + within_core(a, corner - place), corner});
    }
    return closest.points;
}

}  // namespace

NearestPoints nearest_points(const CorePair& pair, Wide place) {
    const Core& a = pair.a;
    if (a.count == 1) return point_to_core(place, pair.b);
    if (a.count == 2) return segment_to_core(place + a.corners[0], a.corners[1] - a.corners[0], pair.b);
    return solid_to_core(a, place, pair.b);
}

}  // namespace rondo::geometry
