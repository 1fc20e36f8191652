#include "sim/movement/overlaps.h"

namespace rondo {

namespace {

struct Intrusion {
    Entity entity = {};
    Vec3 normal = {};
    float gap = 0;  ///< Below zero for an overlap.
};

}  // namespace

/// What has moved into the body pushes it the way that it came, even if it is so far in that another is shorter.
static bool find_push(const Traveller& body, const Convex& shape, const Obstacle& obstacle, Intrusion& push) {
    const Vec3 drift = drift_in_tick(body, obstacle.entity);
    SurfaceHit hit;
    if (drift == Vec3{} || !sweep_hit(moved(shape, drift), -drift, obstacle.convex, hit) || hit.distance == 0)
        return false;
    push = {obstacle.entity, hit.normal, -dot(drift, hit.normal) * (1 - hit.fraction)};
    return true;
}

/// The worst of those that are nearer than `least_gap`. The normals of the others may come from seams.
static Intrusion find_deepest(Traveller& body, Vec3 offset, float least_gap) {
    const Convex shape = moved(shape_of(body), offset);
    const Bounds bounds = widened(bounds_of(shape), body.skin);
    Intrusion deepest = {.gap = least_gap};
    visit_obstacles(body, bounds, [&](const Obstacle& obstacle) {
        if (!is_firm(obstacle.kind)) return;
        const Separation apart = separation(shape, obstacle.convex);
        if (apart.distance >= least_gap) return;
        Intrusion next = {obstacle.entity, apart.normal, apart.distance};
        const bool is_pushed = apart.distance < 0 && offset == Vec3{} && find_push(body, shape, obstacle, next);
        if (obstacle.one_way && !(is_pushed && is_from_above(next.normal) && obstacle.entity != body.dropped)) return;
        const bool is_left_to_map = obstacle.outside != Vec3{} && !is_pushed && next.gap < -body.skin;
        if (!is_left_to_map && next.gap < deepest.gap) deepest = next;
    });
    if (!body.is_near_map) return deepest;
    // A map's pieces are only its outline: the map itself knows which side of that is solid.
    visit_neighbours(body, bounds, false, [&](const PlacedCollider& placed) {
        TerrainPenetration inside;
        if (!placed.terrain || !is_firm(placed.collider.kind) || placed.collider.one_way) return;
        if (!penetration(moved(shape, body.origin), *placed.terrain, inside, OneWay::Ignored)) return;
        if (inside.depth > body.skin / 2 && -inside.depth < deepest.gap)
            deepest = {placed.entity, inside.normal, -inside.depth};
    });
    return deepest;
}

/// Looks for the nearest place that is `gap` from everything, by learning of one more limit in each round.
static bool find_room(Traveller& body, const Intrusion& first, float gap) {
    Limits limits = {Limit{first.normal, gap - first.gap}};
    // Between surfaces that are nearly parallel the way out is far, and taking it would shoot the body out like a pip.
    const float furthest = 4 * (gap - first.gap) + 16 * body.skin;
    const float tolerance = body.skin / 16;
    Vec3 offset;
    while (find_allowed({}, limits, tolerance / 2, offset) && length(offset) <= furthest && !is_full(limits)) {
        const Blow blow = cast(body, offset, {.passes = first.entity, .firm_only = true});
        if (blow && blow.distance < length(offset) - tolerance) {
            add(limits, {blow.normal, dot(normalize(offset), blow.normal) * blow.distance + gap});
        } else if (const Intrusion next = find_deepest(body, offset, gap * 0.75f - tolerance); next.entity) {
            add(limits, {next.normal, dot(offset, next.normal) + gap - next.gap});
        } else {
            advance(body, offset);
            return true;
        }
    }
    return false;
}

/// Whether its very middle is in something that stands still.
static bool is_buried(Traveller& body) {
    const Convex shape = body.shape;
    const Bounds bounds = bounds_of(shape);
    const Vec3 middle = (bounds.low + bounds.high) / 2;
    body.shape = is_2d(shape.kind) ? circle_convex({middle.x, middle.y}, body.skin) : sphere_convex(middle, body.skin);
    const Entity around = find_deepest(body, {}, 0).entity;
    body.shape = shape;
    return around && component_of<Collider>(body.world, around).kind == ColliderKind::Static &&
           drift_in_tick(body, around) == Vec3{};
}

static bool dig_out(Traveller& body) {
    const Bounds bounds = bounds_of(body.shape);
    const float pace = distance(bounds.low, bounds.high) / 4;
    const Vec3 directions[] = {body.up, {0, 1, 0}, {1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}, {0, -1, 0}};
    for (int paces = 1; paces <= 64; ++paces) {
        for (const Vec3 direction : directions) {
            const Vec3 offset = in_its_space(body, direction) * (pace * static_cast<float>(paces));
            if (offset == Vec3{} || find_deepest(body, offset, body.skin).entity) continue;
            body.at += offset;
            advance(body, cast(body, direction * -pace).travel);
            return true;
        }
    }
    return false;
}

Entity leave_overlaps(Traveller& body, bool may_dig) {
    // Only a gap of under half a skin is mended, so that mending and moving never take turns.
    const Intrusion first = find_deepest(body, {}, body.skin / 2);
    if (!first.entity) return {};
    // A narrow place may have no room for the whole skin.
    const float gaps[] = {body.skin, body.skin / 4, 0};
    for (const float gap : gaps) {
        if (first.gap >= gap / 2 - body.skin / 16 && gap < body.skin) return {};
        if (find_room(body, first, gap)) return {};
    }
    if (first.gap > -body.skin || (may_dig && is_buried(body) && dig_out(body))) return {};
    const Vec3 give = cast(body, first.normal * -first.gap, {.passes = first.entity, .firm_only = true}).travel;
    if (length(give) > body.skin / 4) advance(body, give);
    return first.entity;
}

}  // namespace rondo
