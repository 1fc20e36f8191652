// How far a body can go in a straight line.
//
// The true shape is swept, and then backed off from the plane that it hit. Sweeping a shape that was grown by the skin
// would catch on every seam of a floor that it rests on.
#include "sim/movement/traveller.h"

namespace rondo {

// In skins. A sweep looks this far past its end, so that a slow or slanting approach stops at the skin too.
static constexpr float foresight = 256;

namespace {

struct Sweep {
    const Traveller& body;
    const CastRule& rule;
    Convex shape;
    Vec3 direction;
    bool is_in_one_way = false;
    Blow nearest = {};
    Convex nearest_convex = {};
};

}  // namespace

static bool is_inside(const Sweep& sweep, const Obstacle& obstacle) {
    return separation(sweep.shape, obstacle.convex).distance < -sweep.body.skin / 2;
}

static bool does_one_way_hold(const Sweep& sweep, const Obstacle& obstacle, const SurfaceHit& hit) {
    if (!is_from_above(hit.normal) || is_inside(sweep, obstacle)) return false;
    // A round foot that is sinking through one tile would otherwise land on the corner of the next.
    return !sweep.is_in_one_way || hit.point.y <= furthest_point(sweep.shape, {0, -1, 0}).y + sweep.body.skin;
}

static bool does_stop(const Sweep& sweep, const Obstacle& obstacle, const SurfaceHit& hit) {
    if (hit.distance < sweep.body.skin && dot(hit.normal, sweep.direction) > -2e-4f) return false;
    if (dot(hit.normal, obstacle.outside) < -0.01f) return false;
    if (sweep.rule.walkable_only && !is_walkable(sweep.body, hit.normal)) return false;
    if (sweep.rule.still_only && drift_in_tick(sweep.body, obstacle.entity) != Vec3{}) return false;
    return !obstacle.one_way || (!sweep.rule.passes_one_way && does_one_way_hold(sweep, obstacle, hit));
}

static bool is_nearer(const Sweep& sweep, const Convex& convex, const SurfaceHit& hit) {
    const Blow& other = sweep.nearest;
    if (!other) return true;
    const float skin = sweep.body.skin;
    if (absolute(hit.distance - other.distance) < skin / 4 && dot(hit.normal, other.normal) < 0.999f) {
        // A corner that comes down on a seam hits the top of one piece and the hidden side of the next at once.
        // Only the top faced the shape a moment before.
        const Convex before = moved(sweep.shape, sweep.direction * max(hit.distance - 2 * skin, 0.0f));
        const float lead = dot(separation(before, convex).normal, hit.normal) -
                           dot(separation(before, sweep.nearest_convex).normal, other.normal);
        if (absolute(lead) > 1e-3f) return lead > 0;
    }
    if (absolute(hit.distance - other.distance) > skin / 1000) return hit.distance < other.distance;
    // A round foot just beside a seam is as near to the edge of the next piece, whose normal is a little off.
    return length(cross(hit.normal, sweep.direction)) < length(cross(other.normal, sweep.direction));
}

static void sweep_against(Sweep& sweep, const Obstacle& obstacle, float reach) {
    if (obstacle.entity == sweep.rule.passes || (sweep.rule.firm_only && !is_firm(obstacle.kind))) return;
    const float skin = sweep.body.skin;
    SurfaceHit hit;
    if (!sweep_hit(sweep.shape, sweep.direction * (reach + foresight * skin), obstacle.convex, hit)) return;
    if (!does_stop(sweep, obstacle, hit) || !is_nearer(sweep, obstacle.convex, hit)) return;
    const float approach = max(-dot(hit.normal, sweep.direction), 1 / foresight);
    sweep.nearest_convex = obstacle.convex;
    sweep.nearest = {.entity = obstacle.entity,
                     .normal = hit.normal,
                     .point = hit.point,
                     .distance = hit.distance,
                     .room = hit.distance - skin / approach,
                     .kind = obstacle.kind,
                     .one_way = obstacle.one_way};
}

Blow cast(Traveller& body, Vec3 motion, const CastRule& rule) {
    const float whole = length(motion);
    if (!(whole > 0)) return {};
    Sweep sweep = {body, rule, shape_of(body), motion / whole};
    const Bounds start = widened(bounds_of(sweep.shape), 2 * body.skin);
    visit_obstacles(body, start, [&](const Obstacle& obstacle) {
        if (obstacle.one_way && is_inside(sweep, obstacle)) sweep.is_in_one_way = true;
    });
    // In stretches that double, so that a long way costs no more than its part up to the first hit.
    const float first_stretch = distance(start.low, start.high);
    for (float done = 0; done < whole;) {
        const float reach = min(whole, 2 * done + first_stretch);
        visit_obstacles(body, swept(start, sweep.direction * done, sweep.direction * reach),
                        [&](const Obstacle& obstacle) { sweep_against(sweep, obstacle, reach); });
        if (sweep.nearest && sweep.nearest.room <= reach) {
            sweep.nearest.travel = sweep.direction * max(sweep.nearest.room, 0.0f);
            return sweep.nearest;
        }
        done = reach;
    }
    return {.travel = motion};
}

bool probe(Traveller& body, Vec3 from, Vec3 direction, float reach, SurfaceHit& hit) {
    bool is_hit = false;
    visit_obstacles(
        body, widened(swept({from, from}, {}, direction * reach), body.skin), [&](const Obstacle& obstacle) {
            SurfaceHit next;
            if (!ray_hit(obstacle.convex, from, direction, reach, next) || (is_hit && next.distance >= hit.distance))
                return;
            hit = next;
            is_hit = true;
        });
    return is_hit;
}

}  // namespace rondo
