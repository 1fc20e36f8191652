#include "sim/collision/meeting.h"

namespace rondo {
namespace {

/// How far into a one-way collider a body may have been and still count as above it.
constexpr float one_way_slack = 0.02f;

Vec3 motion_in_tick(const World& world, const Bodies& bodies, int index) {
    const Body& body = bodies.all[index];
    const Vec3 motion = body.position - interpolated_transform(world, entity_of(bodies, index), 0).position;
    const bool is_known = __builtin_isfinite(motion.x + motion.y + (body.is_2d ? 0 : motion.z));
    return is_known ? Vec3{motion.x, motion.y, body.is_2d ? 0 : motion.z} : Vec3{};
}

template <class Other>
struct Answers {
    using CastHit = SurfaceHit;
    using Overlap = Penetration;
};

template <>
struct Answers<Terrain> {
    using CastHit = TerrainHit;
    using Overlap = TerrainPenetration;
};

/// The way back out through the surface by which `convex` came in, unless it was deeper than `slack` to begin with.
template <class Other>
bool retrace(const Convex& convex, Vec3 motion, const Other& other, float slack, Penetration& result) {
    const Convex start = moved(convex, -motion);
    typename Answers<Other>::CastHit hit;
    typename Answers<Other>::Overlap before;
    if (!sweep_hit(start, motion, other, hit)) return false;
    if (hit.fraction == 0 && penetration(start, other, before) && before.depth > slack) return false;
    result.normal = hit.normal;
    result.depth = before.depth - dot(motion, hit.normal) * (1 - hit.fraction);
    return result.depth > 0;
}

/// `index` is convex, and `other` may be terrain or one-way.
bool meet_with_history(const World& world, const Bodies& bodies, int index, int other, Penetration& result) {
    const Body& still = bodies.all[other];
    const Convex convex = convex_of(bodies, index);
    const bool is_solid = bodies.all[index].kind != ColliderKind::Trigger && still.kind != ColliderKind::Trigger;
    const Vec3 motion = motion_in_tick(world, bodies, index) - motion_in_tick(world, bodies, other);
    return with_shape(world, bodies, other, [&]<class Other>(const Other& shape) {
        typename Answers<Other>::Overlap found;
        if constexpr (__is_same(Other, Terrain)) {
            Terrain terrain = shape;
            terrain.is_zone = !do_kinds_push(bodies.all[index].kind, still.kind);
            if (!penetration(convex, terrain, found, is_solid ? OneWay::FromAbove : OneWay::Solid, motion))
                return false;
        } else if (!penetration(convex, shape, found)) {
            return false;
        }
        result = found;
        if (!still.one_way || !is_solid) return true;
        return retrace(convex, motion, shape, one_way_slack, result) && faces_up(result.normal);
    });
}

/// Terrain is asked about the other body, and otherwise one that is one-way.
int stillness(const Body& body) { return 2 * (body.form == BodyForm::Terrain) + body.one_way; }

[[gnu::noinline]] bool meet_rare_bodies(const World& world, const Bodies& bodies, int index, int other,
                                        Penetration& result) {
    const Body& a = bodies.all[index];
    const Body& b = bodies.all[other];
    if (a.form == BodyForm::Terrain && b.form == BodyForm::Terrain) return false;
    // Of two that are one-way, the lower holds up the higher.
    const bool is_first_still = stillness(a) != stillness(b) ? stillness(a) > stillness(b)
                                                             : a.position.y + a.offset.y < b.position.y + b.offset.y;
    if (!is_first_still) return meet_with_history(world, bodies, index, other, result);
    if (!meet_with_history(world, bodies, other, index, result)) return false;
    result.normal = Vec3{} - result.normal;
    return true;
}

/// A few steps between floats, at the size of the numbers that made the depth.
float rounding_along(Vec3 normal, const Body& a, const Body& b) {
    const auto magnitude = [](const Body& body) {
        return body.form == BodyForm::Terrain ? Vec3{} : absolute_parts(body.position + body.offset) + body.half;
    };
    return 1e-6f + dot(absolute_parts(normal), max(magnitude(a), magnitude(b))) * 0x1p-22f;
}

}  // namespace

bool meet(const World& world, const Bodies& bodies, int index, int other, Penetration& result) {
    const Body& a = bodies.all[index];
    const Body& b = bodies.all[other];
    const bool overlap = stillness(a) + stillness(b) == 0
                             ? penetration(convex_of(bodies, index), convex_of(bodies, other), result)
                             : meet_rare_bodies(world, bodies, index, other, result);
    return overlap && (!do_kinds_push(a.kind, b.kind) || result.depth > rounding_along(result.normal, a, b));
}

bool find_way_back(const World& world, const Bodies& bodies, int index, int other, Vec3 motion, Penetration& result) {
    const Body& body = bodies.all[index];
    const float thinnest = min(min(body.half.x, body.half.y), body.is_2d ? body.half.x : body.half.z);
    const float distance = length(motion);
    if (distance < thinnest / 2 || body.one_way || bodies.all[other].one_way) return false;
    return with_shape(world, bodies, other, [&]<class Other>(const Other& shape) {
        typename Answers<Other>::CastHit hit;
        return ray_hit(shape, body.position + body.offset - motion, motion / distance, distance, hit) &&
               retrace(convex_of(bodies, index), motion, shape, __builtin_inff(), result) &&
               result.depth > rounding_along(result.normal, body, bodies.all[other]);
    });
}

}  // namespace rondo
