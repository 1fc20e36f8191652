#include "sim/movement/slide.h"

#include "sim/movement/footing.h"

namespace rondo {

static constexpr int max_bends = 24;

namespace {

struct Surface {
    Vec3 normal = {};
    bool yields = false;  ///< A crate that gave way, and so takes no velocity.
};

struct Crate {
    Entity entity = {};
    bool gave_way = false;
};

/// What one straight motion has run into.
struct Met {
    Array<Surface, max_limits> surfaces;
    Array<Crate, max_limits> crates;
};

}  // namespace

/// False if that tells nothing new, so that going on would be no use.
static bool meet(Met& met, const Blow& blow) {
    for (const Surface& surface : met.surfaces) {
        if (surface.normal == blow.normal) return false;
    }
    if (is_full(met.surfaces)) return false;
    Surface& surface = add(met.surfaces, {blow.normal});
    for (const Crate& crate : met.crates) surface.yields |= crate.entity == blow.entity && crate.gave_way;
    return true;
}

static bool is_wall(const Traveller& body, Vec3 normal) {
    return !is_walkable(body, normal) && !is_ceiling(body, normal);
}

static bool try_push(Slide& slide, Met& met, const Blow& blow, Vec3 rest) {
    Traveller& body = slide.body;
    if (!slide.pusher || blow.kind != ColliderKind::Pushable || !is_wall(body, blow.normal)) return false;
    for (const Crate& crate : met.crates) {
        if (crate.entity == blow.entity) return false;
    }
    const Vec3 away = -normalize(across(blow.normal, body.up));
    if (is_full(met.crates) || dot(rest, away) <= 0) return false;
    // Crates that stand flush have a skin to open between them first.
    const float missing = max(-blow.room, 0.0f) * dot(normalize(rest), away);
    const Vec3 push = away * (dot(rest, away) + min(missing, body.skin));
    return add(met.crates, {blow.entity, push_crate(body, *slide.pusher, blow.entity, push)}).gave_way;
}

/// The way that a surface turns a heading on this ground. It is level, so that no wall can be climbed.
static Vec3 level_normal(const Traveller& body, Vec3 normal, Vec3 ground) {
    const Vec3 level = normal - ground * (dot(normal, body.up) / dot(ground, body.up));
    return dot(level, level) > 1e-8f ? normalize(level) : Vec3{};
}

static Limits level_limits(const Traveller& body, const Met& met, Vec3 ground, bool for_velocity) {
    Limits limits;
    for (const Surface& surface : met.surfaces) {
        if (!(for_velocity && surface.yields)) add(limits, {level_normal(body, surface.normal, ground)});
    }
    return limits;
}

static void slow_by(Slide& slide, const Limits& level) {
    const Vec3 along = across(slide.velocity, slide.body.up);
    if (level.count > 0) slide.velocity = deflected(along, level) + (slide.velocity - along);
}

static void follow_ground(Slide& slide, Vec3 motion);

/// Up, forward and down again. It does nothing unless that ends on ground within a step's height.
static bool try_step(Slide& slide, const Blow& wall, Vec3 stride) {
    Traveller& body = slide.body;
    const Vec3 inward = -normalize(across(wall.normal, body.up));
    const Vec3 start = body.at;
    const MoverContact ground = body.ground;
    Strides* const strides = body.strides;
    const float sole = dot(furthest_point(shape_of(body), -body.up), body.up);
    const float highest = max(sole, dot(ground.point, body.up)) + body.step_height + body.skin / 2;
    // It has to get past its skin to have anything to stand on, unless it is on the edge already.
    const float least = footing_of(body, wall) ? 0 : 3 * body.skin;
    const Vec3 rise = cast(body, body.up * (body.step_height + body.skin)).travel;

    body.strides = nullptr;
    bool is_up = false;
    // The longer tries are for a kerb whose face is slanted.
    const float tries[] = {least, body.step_height / 2, body.step_height};
    for (const float needed : tries) {
        body.at = start + rise;
        body.ground = {wall.entity, body.up};
        Slide forward = {body};
        follow_ground(forward, stride + inward * max(needed - dot(stride, inward), 0.0f));
        if (dot(body.at - start, inward) <= needed * 0.7f) break;
        // A step that led back against its heading would be undone by the next ticks, over and over.
        if (dot(across(body.at - start, body.up), slide.velocity) <= 0) break;
        is_up = find_ground(body, length(rise) + body.skin) && dot(body.ground.point, body.up) <= highest;
        if (is_up || body.ground) break;
    }
    const Vec3 end = body.at;
    body.at = start;
    body.strides = strides;
    if (is_up) {
        advance(body, end - start);
    } else {
        body.ground = ground;
    }
    return is_up;
}

/// Along the plane of its ground, and of any ground that rises from that. The heading and the speed stay.
static void follow_ground(Slide& slide, Vec3 motion) {
    Traveller& body = slide.body;
    Met met;
    for (int bend = 0; bend < max_bends; ++bend) {
        const Vec3 ground = body.ground.normal;
        const Vec3 level = deflected(motion, level_limits(body, met, ground, false));
        if (!(length(level) > body.skin * 1e-3f)) break;
        const Vec3 climb = body.up * (-dot(level, ground) / dot(ground, body.up));
        const Vec3 way = climb == Vec3{} ? level : normalize(level + climb) * length(level);
        const Blow blow = cast(body, way, slide.rule);
        advance(body, blow.travel);
        if (!blow) break;
        const float left = max(1 - length(blow.travel) / length(way), 0.0f);
        motion *= left;
        if (is_walkable(body, blow.normal)) {
            body.ground = {blow.entity, blow.normal, blow.point};
            continue;
        }
        if (try_push(slide, met, blow, level * left)) continue;
        const Vec3 stride = limit_length(level * left, body.step_height / 2);
        const bool may_step = slide.can_step && stride != Vec3{} && dot(blow.normal, body.up) > -0.1f;
        if (may_step && try_step(slide, {.entity = blow.entity, .normal = blow.normal, .point = blow.point}, stride)) {
            motion *= max(1 - length(stride) / length(level * left), 0.0f);
        } else if (!meet(met, blow)) {
            break;
        }
    }
    slow_by(slide, level_limits(body, met, body.ground.normal, true));
}

/// Returns whether it is still on the ground.
static bool walk_part(Slide& slide, Vec3 motion) {
    Traveller& body = slide.body;
    const Vec3 start = body.at;
    const MoverContact ground = body.ground;
    const float reach = body.snap_distance + body.skin;
    follow_ground(slide, motion);
    if (find_ground(body, reach)) return true;
    const Blow steep = cast(body, body.up * (-2 * body.skin));
    const Vec3 downhill = normalize(across(steep.normal, body.up));
    if (dot(body.at - start, downhill) >= 0) return false;

    // The ground has folded into a slope that is too steep. It would slide back and walk up again in turns, so that
    // slope is a wall, though nothing was hit.
    const Limits wall = {Limit{downhill}};
    const auto go_back = [&] {
        body.at = start;
        body.ground = ground;
    };
    go_back();
    follow_ground(slide, deflected(motion, wall));
    if (!find_ground(body, reach)) go_back();
    slow_by(slide, wall);
    return true;
}

void walk(Slide& slide, Vec3 motion) {
    Traveller& body = slide.body;
    // In parts, so that the ground beyond a crest is never further below than it may snap.
    const float wanted_parts = body.snap_distance > 0 ? round_up(2 * length(motion) / body.snap_distance) : 1;
    const int parts = static_cast<int>(clamp(wanted_parts, 1.0f, 16.0f));
    const Vec3 part = motion / static_cast<float>(parts);
    for (int left = parts - 1; left >= 0; --left) {
        if (walk_part(slide, part)) continue;
        if (left > 0) fly(slide, part * static_cast<float>(left));
        return;
    }
}

/// Walls turn the level part first, as if they stood upright. So pressing against a steep slope neither climbs it nor
/// slows the slide down it.
static Limits upright_limits(const Traveller& body, const Met& met, bool for_velocity) {
    Limits limits;
    for (const Surface& surface : met.surfaces) {
        if (is_wall(body, surface.normal) && !(for_velocity && surface.yields))
            add(limits, {normalize(across(surface.normal, body.up))});
    }
    return limits;
}

void fly(Slide& slide, Vec3 motion) {
    Traveller& body = slide.body;
    const bool is_rising = dot(motion, body.up) > body.skin * 1e-3f;
    bool is_stopped = false;
    Met met;
    Limits limits;
    body.ground = {};
    for (int bend = 0; bend < max_bends; ++bend) {
        const Vec3 rise = body.up * dot(motion, body.up);
        const Vec3 level = deflected(motion - rise, upright_limits(body, met, false));
        Vec3 way = deflected(level + rise, limits);
        if (!is_rising && dot(way, body.up) > 1e-3f * length(way)) way = deflected(rise, limits);
        const Blow blow = cast(body, way, slide.rule);
        if (blow && !is_rising && body.up != Vec3{}) body.ground = footing_of(body, blow);
        advance(body, blow.travel);
        if (!blow) break;
        const float left = max(1 - length(blow.travel) / length(way), 0.0f);
        motion *= left;
        if (body.ground) {
            follow_ground(slide, across(motion, body.up));
            is_stopped = true;
            break;
        }
        if (try_push(slide, met, blow, way * left)) continue;
        if (!meet(met, blow)) break;
        add(limits, {blow.normal});
        is_stopped |= is_rising && (is_ceiling(body, blow.normal) || length(deflected(body.up, limits)) < 0.1f);
    }
    slow_by(slide, upright_limits(body, met, true));
    if (is_stopped) slide.velocity = across(slide.velocity, body.up);
}

void glide(Slide& slide, Vec3 motion) {
    Traveller& body = slide.body;
    const Vec3 up = body.up;
    const MoverContact ground = body.ground;
    body.up = {};
    fly(slide, motion);
    body.up = up;
    body.ground = ground;
}

}  // namespace rondo
