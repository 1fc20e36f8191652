#include "ground.h"

static constexpr float elbow_room = 0.15f;

// art/island.py has the same hill and shore.
static float height_at(Vec2 spot) {
    const float hill = 1.1f * (1 - smooth_step(0.9f, 3.6f, distance(spot, {-1.9f, -1.3f})));
    const Vec2 on_bridge = rotate(spot - Vec2{1.86f, 3.6f}, 0.27f);
    const float arch = 0.22f - 0.45f * on_bridge.x * on_bridge.x;
    return max(hill, arch * (1 - smooth_step(0.25f, 0.45f, absolute(on_bridge.y))));
}

static float shore_radius(Vec2 spot) {
    const float angle = arc_tangent(spot.x, spot.y);
    return 5.8f + 0.4f * sine(2 * angle + 2.2f) + 0.28f * sine(3 * angle + 1) + 0.16f * sine(7 * angle);
}

static Vec2 from_above(Vec3 position) { return {position.x, position.z}; }

bool find_ground(Ray ray, Vec3& place) {
    for (int step = 0; step < 1200; ++step) {
        const Vec3 point = ray.origin + ray.direction * (0.05f * step);
        const Vec2 spot = from_above(point);
        if (point.y > height_at(spot)) continue;
        if (length(spot) > shore_radius(spot)) return false;
        place = {spot.x, height_at(spot), spot.y};
        return true;
    }
    return false;
}

void walk(World& world, Entity walker, Vec3 velocity) {
    const float seconds = tick_seconds(world);
    Vec2 spot = from_above(position_of(world, walker) + velocity * seconds);
    each_entity<const Obstacle>(world, [&](Entity entity, const Obstacle& obstacle) {
        const Vec2 away = spot - from_above(world_position(world, entity));
        if (entity != walker) spot += normalize(away) * max(obstacle.radius + elbow_room - length(away), 0.0f);
    });
    spot = limit_length(spot, shore_radius(spot) - 2 * elbow_room);
    set_position(world, walker, {spot.x, height_at(spot), spot.y});
    turn_toward(world, walker, velocity, 5 * length(velocity) * seconds);
}
