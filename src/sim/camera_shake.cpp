// A shake is a function of the time since it began, so it costs a tick nothing and is smooth at any frame rate.
#include "sim/world.h"

namespace rondo {
namespace {

struct Jolt {
    Vec2 offset = {};  ///< In heights of the view.
    float angle = 0;
};

float age_of(const World& world, const Shake& shake, float fraction) {
    const float early = world.clock.was_paused ? 0 : 1 - fraction;
    const float ticks = static_cast<float>(world.clock.unpaused_ticks - shake.start) - early;
    return max(ticks, 0.0f) / static_cast<float>(world.clock.tick_rate);
}

/// From 1 down to 0.
float vigor_of(const Shake& shake, float age) {
    if (!(age < shake.desc.seconds)) return 0;
    const float left = 1 - age / shake.desc.seconds;
    return left * left;
}

/// Where the swing of that number turns round: to each side in turn, and between half way and all the way out.
float turning_point(uint32_t seed, int number) {
    if (number == 0) return 0;
    Random random = seeded_random(static_cast<uint64_t>(number), seed);
    const float reach = 0.5f + next_fraction(random) / 2;
    return (static_cast<uint32_t>(number) + seed) % 2 ? reach : -reach;
}

float swing(uint32_t seed, float swings) {
    const float turns = 2 * swings;
    const int number = static_cast<int>(turns);
    const float part = smooth_step(0, 1, turns - static_cast<float>(number));
    return mix(turning_point(seed, number), turning_point(seed, number + 1), part);
}

Jolt jolt_of(const World& world, float fraction) {
    Jolt jolt;
    for (const Shake& shake : world.camera.shakes) {
        const float age = age_of(world, shake, fraction);
        const float vigor = vigor_of(shake, age);
        if (vigor == 0) continue;
        // At one pace, the two axes would trace a diagonal.
        const float swings = age * shake.desc.frequency;
        const Vec2 way = {swing(3 * shake.seed, swings * 0.83f), swing(3 * shake.seed + 1, swings)};
        jolt.offset += way * shake.desc.axes * (shake.desc.strength * vigor);
        jolt.angle += swing(3 * shake.seed + 2, swings * 0.71f) * shake.desc.angle * vigor;
    }
    return jolt;
}

}  // namespace

void shake_camera(World& world, const ShakeDesc& desc) {
    const float sum = desc.strength + desc.angle + desc.axes.x + desc.axes.y;
    if (!(desc.seconds > 0 && desc.frequency > 0 && __builtin_isfinite(sum))) return;
    const auto force_of = [&](const Shake& shake) {
        return (absolute(shake.desc.strength) + absolute(shake.desc.angle)) * vigor_of(shake, age_of(world, shake, 1));
    };
    Shake* weakest = world.camera.shakes;
    for (Shake& shake : world.camera.shakes) {
        if (force_of(shake) < force_of(*weakest)) weakest = &shake;
    }
    *weakest = {desc, world.clock.unpaused_ticks, ++world.camera.shake_count};
    weakest->desc.seconds = min(desc.seconds, 86400.0f);
    weakest->desc.frequency = min(desc.frequency, 1000.0f);
}

void stop_shaking(World& world) {
    for (Shake& shake : world.camera.shakes) shake = {};
}

Camera2D shaken(const World& world, const Camera2D& camera, float fraction) {
    const Jolt jolt = jolt_of(world, fraction);
    Camera2D moved = camera;
    if (jolt.offset != Vec2{}) moved.center += rotate(jolt.offset * camera.height, camera.rotation);
    moved.rotation += jolt.angle;
    return moved;
}

Camera3D shaken(const World& world, const Camera3D& camera, float fraction) {
    const Jolt jolt = jolt_of(world, fraction);
    if (jolt.offset == Vec2{} && jolt.angle == 0) return camera;
    // On a canvas that is one unit high, a jolt is a point.
    const Vec3 sight = camera.target - camera.position;
    const Vec2 point = {0.5f + jolt.offset.x, 0.5f - jolt.offset.y};
    Camera3D moved = camera;
    moved.target = canvas_to_world(camera, {1, 1}, point, length(sight));
    if (camera.orthographic_height > 0) moved.position = moved.target - sight;
    moved.up = rotate(camera.up, rotation_about(normalize(-sight), jolt.angle));
    return moved;
}

}  // namespace rondo
