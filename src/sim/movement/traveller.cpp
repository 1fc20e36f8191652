#include "sim/movement/traveller.h"

#include <string.h>

#include "sim/entities/scene.h"

namespace rondo {

/// Not a number counts as `low`.
static float within(float value, float low, float high) { return value > low ? min(value, high) : low; }

float skin_at(Vec3 place, float skin) {
    const float furthest = max(max(absolute(place.x), absolute(place.y)), absolute(place.z));
    // At least five steps from one float to the next.
    return max(within(skin, 1e-5f, 1e3f), furthest * 6e-7f);
}

bool place_traveller(Traveller& body, Entity entity, const Mover& mover) {
    const Collider* collider = get_component<Collider>(body.world, entity);
    if (!collider) return false;
    Transform transform = world_transform(body.world, entity);
    if (!place_shape(collider->shape, transform, body.shape)) return false;
    body.origin = in_its_space(body, transform.position);
    transform.position = {};
    place_shape(collider->shape, transform, body.shape);

    body.entity = entity;
    body.layers = collider->layers;
    body.mask = collider->kind == ColliderKind::Ignored ? 0 : collider->mask;
    const Vec3 up = in_its_space(body, mover.up);
    body.up = dot(up, up) < __builtin_inff() ? normalize(up) : Vec3{};
    // A little over, so that a slope of just the limit is ground however its normal was rounded.
    body.min_flatness = cosine(within(mover.max_slope, 0.01f, to_radians(85)) + 0.001f);
    body.step_height = within(mover.step_height, 0, 1e6f);
    body.snap_distance = within(mover.snap_distance, 0, 1e6f);
    body.skin = skin_at(body.origin, mover.skin);
    if (body.up != Vec3{}) body.ground = mover.ground;
    body.ground.point -= body.origin;
    return true;
}

void commit_traveller(World& world, const Traveller& body) {
    if (body.at != Vec3{}) set_world_position(world, body.entity, world_position(world, body.entity) + body.at);
}

void advance(Traveller& body, Vec3 offset) {
    const Stride stride = {body.origin + body.at, body.origin + (body.at + offset)};
    body.at += offset;
    if (!body.strides || offset == Vec3{}) return;
    Strides& strides = *body.strides;
    if (strides.count > 0) {
        Stride& last = strides[strides.count - 1];
        const bool is_straight = dot(normalize(last.to - last.from), normalize(offset)) > 0.9999f;
        if (is_full(strides) || (last.to == stride.from && is_straight)) {
            last.to = stride.to;
            return;
        }
    }
    add(strides, stride);
}

static bool do_meet(const Bounds& a, const Bounds& b, bool is_flat) {
    return a.low.x <= b.high.x && b.low.x <= a.high.x && a.low.y <= b.high.y && b.low.y <= a.high.y &&
           (is_flat || (a.low.z <= b.high.z && b.low.z <= a.high.z));
}

void visit_neighbours(const Traveller& body, const Bounds& bounds, bool triggers, Visitor<PlacedCollider> visit) {
    const CollisionFilter filter = {.mask = body.mask, .ignore = body.entity, .triggers = triggers};
    const Bounds in_world = widened(swept(bounds, body.origin, body.origin), body.skin);
    visit_colliders(body.world, in_world, is_2d(body.shape.kind), filter, [&](const PlacedCollider& placed) {
        if (body.is_camera || (placed.collider.mask & body.layers)) visit(placed);
    });
}

static bool is_before(const PieceName& a, const PieceName& b) {
    if (a.layer != b.layer) return a.layer < b.layer;
    if (a.object != b.object) return a.object < b.object;
    if (a.cell.row != b.cell.row) return a.cell.row < b.cell.row;
    return a.cell.column != b.cell.column ? a.cell.column < b.cell.column : a.index < b.index;
}

/// A Shell sort: there are mostly a few, but a fast move over a mesh finds thousands.
static void sort_pieces(Span<Obstacle> pieces) {
    for (int gap = pieces.count; gap > 1;) {
        gap = gap < 8 ? 1 : gap * 3 / 8;
        for (int i = gap; i < pieces.count; ++i) {
            const Obstacle taken = pieces[i];
            int place = i;
            for (; place >= gap && is_before(taken.piece, pieces[place - gap].piece); place -= gap)
                pieces[place] = pieces[place - gap];
            pieces[place] = taken;
        }
    }
}

static void add_obstacle(Traveller& body, const PlacedCollider& placed, const TerrainPiece& piece) {
    const Convex convex = moved(piece.convex, -body.origin);
    const Bounds bounds = bounds_of(convex);
    if (!do_meet(bounds, body.known, is_2d(convex.kind))) return;
    Span<Obstacle>& all = body.obstacles;
    if (all.count == body.capacity) {
        body.capacity = max(2 * body.capacity, 8);
        void* room = push_bytes(body.scratch, sizeof(Obstacle) * static_cast<size_t>(body.capacity), alignof(Obstacle));
        if (all.count > 0) memcpy(room, all.items, sizeof(Obstacle) * static_cast<size_t>(all.count));
        all.items = static_cast<Obstacle*>(room);
    }
    all.items[all.count++] = {.convex = convex,
                              .bounds = bounds,
                              .entity = placed.entity,
                              .piece = piece.name,
                              .outside = is_2d(convex.kind) ? piece.normal : Vec3{},
                              .kind = placed.collider.kind,
                              .one_way = !body.is_camera && (placed.collider.one_way || piece.name.one_way)};
}

static void gather(Traveller& body, const Bounds& bounds) {
    // With this much to spare, one search serves a whole ordinary move.
    body.known = widened(bounds, max(body.step_height, body.snap_distance) + 16 * body.skin);
    body.is_known = true;
    body.is_near_map = false;
    body.obstacles.count = 0;
    visit_neighbours(body, body.known, false, [&](const PlacedCollider& placed) {
        if (placed.convex) return add_obstacle(body, placed, {*placed.convex});
        body.is_near_map |= placed.terrain->is_2d;
        const int first = body.obstacles.count;
        visit_pieces(*placed.terrain, widened(swept(body.known, body.origin, body.origin), body.skin),
                     [&](const TerrainPiece& piece) { add_obstacle(body, placed, piece); });
        sort_pieces({body.obstacles.items + first, body.obstacles.count - first});
    });
}

void visit_obstacles(Traveller& body, const Bounds& bounds, Visitor<Obstacle> visit) {
    const Bounds& known = body.known;
    if (!body.is_known || min(known.low, bounds.low) != known.low || max(known.high, bounds.high) != known.high)
        gather(body, bounds);
    for (const Obstacle& obstacle : body.obstacles) {
        if (do_meet(obstacle.bounds, bounds, is_2d(body.shape.kind))) visit(obstacle);
    }
}

Vec3 drift_of(Vec3 point, const Transform& from, const Transform& to) {
    const Vec3 shift = to.position - from.position;
    if (from.rotation == to.rotation) return shift;
    const Vec3 arm = point - from.position;
    return shift + (rotate(arm, normalize(to.rotation * inverse(from.rotation))) - arm);
}

Vec3 drift_in_tick(const Traveller& body, Entity entity) {
    const Transform before = interpolated_transform(body.world, entity, 0);
    return in_its_space(body, -drift_of(body.origin + body.at, world_transform(body.world, entity), before));
}

}  // namespace rondo
