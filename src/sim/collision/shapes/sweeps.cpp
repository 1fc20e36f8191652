#include "sim/collision/shapes/aligned.h"
#include "sim/collision/shapes/passage.h"

namespace rondo {

using namespace geometry;

namespace {

bool aligned_impact(const Convex& moving, Wide offset, Wide motion, const Convex& still, Impact& impact) {
    const Wide reach = widen(moving.half) + widen(still.half);
    Passage passage = begin_passage(offset, motion, 1);
    return pass_walls(passage, {0, 1, 0}, {-reach.y, reach.y}) && pass_walls(passage, {1, 0, 0}, {-reach.x, reach.x}) &&
           (is_2d(still.kind) || pass_walls(passage, {0, 0, 1}, {-reach.z, reach.z})) && find_impact(passage, impact);
}

bool core_impact(const CorePair& pair, Wide motion, double duration, Impact& impact) {
    AxisList axes;
    find_separating_axes(pair, axes);
    Passage passage = begin_passage(pair.place, motion, duration);
    for (int i = 0; i < axes.count; ++i) {
        if (!pass_walls(passage, axes.items[i], meeting_along(pair, axes.items[i]))) return false;
    }
    return find_impact(passage, impact);
}

/// The gap is a convex function of time, so Newton's method closes on its first zero from before it and cannot pass it,
/// at any speed. It takes one step to a face, and a few to a curve.
bool round_impact(const CorePair& pair, Wide motion, Impact& impact) {
    const double reach = pair.a.radius + pair.b.radius;
    impact = {0, {}};
    for (int step = 0; step < 64; ++step) {
        const Wide place = pair.place + motion * impact.time;
        const NearestPoints points = nearest_points(pair, place);
        const Wide between = points.on_a - points.on_b;
        const double distance = length(between);
        if (distance <= pair.noise) {
            // Later than the start, this is a radius too small to see, and the last normal stands.
            return step > 0 || core_impact(pair, motion, 0, impact);
        }
        impact.normal = between * (1 / distance);
        if (!heads_into(motion, impact.normal)) return false;
        const double gap = distance - reach;
        const double time = impact.time + gap / -dot(motion, impact.normal);
        if (gap <= 1e-13 * reach || time == impact.time) break;
        if (impact.time == 1 || time > 1 + 1e-12) return false;
        impact.time = min(time, 1.0);
    }
    return true;
}

}  // namespace

bool sweep_hit(const Convex& moving, Vec3 motion, const Convex& still, SurfaceHit& hit) {
    if (is_2d(moving.kind) != is_2d(still.kind)) return false;
    if (is_2d(moving.kind)) motion.z = 0;
    const Wide path = widen(motion);
    const double path_length = length(path);
    if (!(path_length > 0 && path_length < endless)) return false;
    const auto report = [&](double time, Wide normal, Wide point) {
        hit = {static_cast<float>(time * path_length), static_cast<float>(time), narrow(normal), narrow(point)};
        return true;
    };

    if (is_ball(moving.kind) && moving.radius == 0) {
        SurfaceHit of_ray;
        if (!ray_hit(still, moving.centre, motion, 1, of_ray)) return false;
        return report(of_ray.fraction, widen(of_ray.normal), widen(of_ray.point));
    }
    Impact impact;
    if (are_aligned(moving, still)) {
        const Wide offset = widen(moving.centre) - widen(still.centre);
        if (!aligned_impact(moving, offset, path, still, impact)) return false;
        if (impact.time == 0) return report(0, impact.normal, widen(separation(moving, still).on_b));
        const Wide middle = aligned_middle(moving, offset + path * impact.time, still);
        return report(impact.time, impact.normal, widen(still.centre) + middle);
    }

    // When the two are swapped, the still one moves backward instead.
    const bool is_ordered = is_in_order(moving, still);
    CorePair pair;
    make_pair(is_ordered ? moving : still, is_ordered ? still : moving, pair);
    const Wide local_path = into_frame(pair.frame, is_ordered ? path : -path);
    const double reach = pair.a.radius + pair.b.radius;
    if (!(reach > 0 ? round_impact(pair, local_path, impact) : core_impact(pair, local_path, 1, impact))) return false;

    const CoreGap gap = gap_between(pair, pair.place + local_path * impact.time);
    const Wide normal = out_of_frame(pair.frame, impact.normal);
    if (is_ordered) return report(impact.time, normal, world_point(pair, gap.on_b + gap.normal * pair.b.radius));
    const Wide on_still = gap.on_b + gap.normal * (gap.distance - pair.a.radius);
    return report(impact.time, -normal, world_point(pair, on_still) + path * impact.time);
}

}  // namespace rondo
