#include "sim/movement/riding.h"

#include "sim/movement/footing.h"
#include "sim/movement/overlaps.h"
#include "sim/movement/slide.h"
#include "sim/world.h"

namespace rondo {

static constexpr int tallest_stack = 32;

MoverTrail& trail_of(World& world, Entity entity) {
    MoverTrail* trail = get_component<MoverTrail>(world, entity);
    return trail ? *trail : add_component<MoverTrail>(world, entity);
}

static bool was_teleported(const World& world, Entity entity) {
    for (; entity; entity = parent_of(world, entity)) {
        const int row = living_slot(world.entities, entity).row;
        if (world.entities.cuts[page_of(row)] & bit_of(row)) return true;
    }
    return false;
}

static bool descends_from(const World& world, Entity entity, Entity ancestor) {
    while (entity && entity != ancestor) entity = parent_of(world, entity);
    return static_cast<bool>(entity);
}

/// What the two have in common moves the mover already, so only the support's motion within that is left to ride.
static void note_support(const World& world, Entity entity, MoverTrail& trail) {
    trail.frame = trail.support ? parent_of(world, entity) : Entity{};
    while (trail.frame && !descends_from(world, trail.support, trail.frame))
        trail.frame = parent_of(world, trail.frame);
    Transform& pose = trail.support_pose;
    pose = trail.support && !trail.frame ? world_transform(world, trail.support) : Transform{};
    for (Entity link = trail.support; trail.frame && link != trail.frame; link = parent_of(world, link)) {
        const Transform local = transform_of(world, link);
        pose.position = local.position + rotate(local.scale * pose.position, local.rotation);
        pose.rotation = local.rotation * pose.rotation;
    }
}

/// How far the support has taken a point of the world since it was at `before`.
static Vec3 carry_of(const World& world, const MoverTrail& trail, const Transform& before, Vec3 point) {
    if (!trail.frame) return drift_of(point, before, trail.support_pose);
    const Mat4 to_world = world_matrix(world, trail.frame);
    const Vec3 drift = drift_of(transform_point(inverse(to_world), point), before, trail.support_pose);
    return transform_direction(to_world, drift);
}

/// By the part of `turn` that is about `up`, so that it stays upright on ground that tilts.
static void turn_with(World& world, const Traveller& body, Quat turn) {
    const Entity parent = parent_of(world, body.entity);
    const Vec3 axis = parent ? rotate(body.up, inverse(world_transform(world, parent).rotation)) : body.up;
    const Vec3 twist = axis * dot({turn.x, turn.y, turn.z}, body.up);
    if (is_2d(body.shape.kind) || twist == Vec3{}) return;
    const Quat rotation = Quat{twist.x, twist.y, twist.z, turn.w} * rotation_of(world, body.entity);
    set_rotation(world, body.entity, normalize(rotation));
}

void ride(World& world, Entity entity, int depth) {
    Mover* mover = get_component<Mover>(world, entity);
    MoverTrail* trail = get_component<MoverTrail>(world, entity);
    if (!mover || !trail) return;
    const Entity support = trail->support;
    const bool was_put_elsewhere = distance(position_of(world, entity), trail->place) > 1 + mover->snap_distance;
    if (!is_alive(world, support) || support != mover->ground.entity || was_put_elsewhere) {
        mover->ground = {};
        return;
    }
    if (depth < tallest_stack) ride(world, support, depth + 1);

    const Transform before = trail->support_pose;
    const Entity frame = trail->frame;
    note_support(world, entity, *trail);
    const Transform now = trail->support_pose;
    if (now == before || frame != trail->frame || !mover->rides || was_teleported(world, support)) return;
    Traveller body = {.world = world, .strides = &trail->strides};
    if (!place_traveller(body, entity, *mover)) return;
    const Vec3 sole = body.up * dot(furthest_point(body.shape, -body.up), body.up);
    const Vec3 carry = in_its_space(body, carry_of(world, *trail, before, body.origin + sole));
    if (!(length(carry) < 1e9f)) return;
    // What moves too, such as the walls of a lift and others in it, is where it will be or has yet to get there.
    Slide slide = {.body = body, .rule = {.passes = support, .firm_only = true, .still_only = true}};
    glide(slide, carry);
    commit_traveller(world, body);
    if (mover->turns_with_ground && now.rotation != before.rotation) {
        const Quat outer = frame ? world_transform(world, frame).rotation : Quat{};
        turn_with(world, body, outer * now.rotation * inverse(outer * before.rotation));
    }
    trail->carried += body.at;
    trail->place = position_of(world, entity);
}

bool begin_move(World& world, Traveller& body, Entity entity) {
    MoverTrail& trail = trail_of(world, entity);
    Mover& mover = component_of<Mover>(world, entity);
    ride(world, entity);
    if (!place_traveller(body, entity, mover)) return false;
    body.dropped = trail.dropped;
    body.strides = &trail.strides;
    mover.crusher = leave_overlaps(body, !mover.crusher);
    return true;
}

void end_move(World& world, Traveller& body, Vec3 heading) {
    Mover& mover = component_of<Mover>(world, body.entity);
    mover.ground = body.ground;
    mover.wall = mover.ceiling = {};
    for (const MoverContact& touch : find_touches(body)) {
        if (is_ceiling(body, touch.normal)) {
            if (!mover.ceiling) mover.ceiling = touch;
        } else if (!footing_of(body, {.entity = touch.entity, .normal = touch.normal, .point = touch.point})) {
            if (!mover.wall || dot(touch.normal - mover.wall.normal, heading) < 0) mover.wall = touch;
        }
    }
    MoverContact* const contacts[] = {&mover.ground, &mover.wall, &mover.ceiling};
    for (MoverContact* contact : contacts)
        *contact =
            *contact ? MoverContact{contact->entity, contact->normal, contact->point + body.origin} : MoverContact{};
    commit_traveller(world, body);

    MoverTrail& trail = trail_of(world, body.entity);
    trail.place = position_of(world, body.entity);
    trail.support = mover.ground.entity;
    note_support(world, body.entity, trail);
    if (mover.ground || dot(heading, body.up) > 0) trail.dropped = {};
}

}  // namespace rondo
