#include "sim/movement/footing.h"

namespace rondo {

/// A round foot meets the edge of a stair at a steep angle, and has to stand there on its way up or down. The edge
/// of a cliff lets it slip off, as there is no floor close below.
static bool is_stair_edge(Traveller& body, const Blow& blow, Vec3& top_normal) {
    const float reach = max(body.step_height, body.snap_distance);
    if (body.shape.radius == 0 || reach == 0 || dot(blow.normal, body.up) < 0.02f) return false;
    const float skin = body.skin;
    const Vec3 inward = -normalize(across(blow.normal, body.up));
    const Vec3 above = blow.point + body.up * (4 * skin);
    SurfaceHit hit;
    if (probe(body, above, inward, 2 * skin, hit)) return false;
    if (!probe(body, above + inward * (2 * skin), -body.up, 8 * skin, hit) || !is_walkable(body, hit.normal))
        return false;
    top_normal = hit.normal;
    const Vec3 sole = furthest_point(moved(shape_of(body), blow.travel), -body.up);
    // On short stairs its sole is over the second one down.
    const Vec3 places[] = {sole, sole + across(blow.point - sole, body.up) / 2};
    for (const Vec3 place : places) {
        if (probe(body, place + body.up * skin, -body.up, reach + 3 * skin, hit) && is_walkable(body, hit.normal))
            return true;
    }
    return false;
}

MoverContact footing_of(Traveller& body, const Blow& blow) {
    MoverContact ground = {blow.entity, blow.normal, blow.point};
    return is_walkable(body, blow.normal) || is_stair_edge(body, blow, ground.normal) ? ground : MoverContact{};
}

/// Steep surfaces that hold it up between them are ground too, or it could never jump out.
static MoverContact find_cradle(Traveller& body) {
    Limits limits;
    MoverContact cradle;
    for (const MoverContact& touch : find_touches(body)) {
        if (!is_full(limits)) add(limits, {touch.normal});
        if (dot(touch.normal, body.up) > dot(cradle.normal, body.up)) cradle = touch;
    }
    const Vec3 support = body.up + deflected(-body.up, limits);
    cradle.normal = normalize(support);
    return limits.count > 1 && length(support) > 0.01f && is_walkable(body, cradle.normal) ? cradle : MoverContact{};
}

/// The gap is left alone while it is about right, so that a body at rest keeps every bit of its position.
static void restore_gap(Traveller& body, const Blow& below) {
    const float excess = below.room * dot(below.normal, body.up);
    if (excess > body.skin / 4) {
        advance(body, below.travel);
    } else if (excess < -body.skin / 4 && is_walkable(body, below.normal)) {
        const Vec3 lift = cast(body, body.up * -below.room).travel;
        if (length(lift) > body.skin / 4) advance(body, lift);
    }
}

bool find_ground(Traveller& body, float reach) {
    body.ground = {};
    const Vec3 drop = -body.up * (reach + body.skin);
    const Blow below = cast(body, drop);
    if (below && !is_walkable(body, below.normal)) {
        // At the foot of a steep slope, either it or the floor may be the nearer.
        const Blow floor = cast(body, drop, {.walkable_only = true});
        if (floor && floor.distance <= below.distance + body.skin) body.ground = footing_of(body, floor);
    }
    if (below && !body.ground) body.ground = footing_of(body, below);
    if (body.ground) {
        restore_gap(body, below);
    } else if (body.up != Vec3{}) {
        body.ground = find_cradle(body);
    }
    return static_cast<bool>(body.ground);
}

Span<MoverContact> find_touches(Traveller& body) {
    struct Near {
        MoverContact contact;
        float distance = 0;
    };
    const Convex shape = shape_of(body);
    const Bounds bounds = widened(bounds_of(shape), 2 * body.skin);
    int count = 0;
    visit_obstacles(body, bounds, [&](const Obstacle&) { ++count; });
    Span<Near> all = push_array<Near>(body.scratch, count);
    all.count = 0;
    visit_obstacles(body, bounds, [&](const Obstacle& obstacle) {
        if (obstacle.one_way) return;
        const Separation gap = separation(shape, obstacle.convex);
        if (gap.distance < 2 * body.skin)
            all.items[all.count++] = {{obstacle.entity, gap.normal, gap.on_b}, gap.distance};
    });

    Span<MoverContact> touches = push_array<MoverContact>(body.scratch, all.count);
    touches.count = 0;
    for (const Near& near : all) {
        // The corner of the next tile lies in the plane of the one at hand.
        bool is_seam = false;
        for (const Near& other : all) {
            is_seam |= other.distance < near.distance && dot(other.contact.normal, near.contact.normal) < 0.999f &&
                       dot(other.contact.normal, near.contact.normal) > 0 &&
                       dot(near.contact.point - other.contact.point, other.contact.normal) < body.skin / 4;
        }
        if (!is_seam) touches.items[touches.count++] = near.contact;
    }
    return touches;
}

}  // namespace rondo
