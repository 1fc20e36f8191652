#include <rondo/random.h>

#include "sim/world.h"

namespace rondo {

void seed_random(World& world, uint64_t seed) { world.random = seeded_random(seed); }

uint32_t random_bits(World& world) { return next_bits(world.random); }

float random_range(World& world, float low, float high) {
    const float value = static_cast<float>(low + (static_cast<double>(high) - low) * next_fraction(world.random));
    return value == high ? low : value;  // Rounding can reach the end that is left out.
}

int random_int(World& world, int low, int high) {
    if (low > high) panic("random_int was asked for a number from %d to %d, and there is none", low, high);
    const uint32_t count = static_cast<uint32_t>(high) - static_cast<uint32_t>(low) + 1;
    return static_cast<int>(static_cast<uint32_t>(low) +
                            (count ? next_below(world.random, count) : random_bits(world)));
}

bool random_chance(World& world, float probability) { return next_fraction(world.random) < probability; }

Vec2 random_vec2(World& world, Vec2 low, Vec2 high) {
    return {random_range(world, low.x, high.x), random_range(world, low.y, high.y)};
}

Vec3 random_vec3(World& world, Vec3 low, Vec3 high) {
    return {random_range(world, low.x, high.x), random_range(world, low.y, high.y), random_range(world, low.z, high.z)};
}

Vec2 random_direction_2d(World& world) { return from_angle(random_range(world, -pi, pi)); }

Vec3 random_direction_3d(World& world) {
    // Slices of a sphere that are equally thick have equal areas.
    const float z = random_range(world, -1, 1);
    const Vec2 around = random_direction_2d(world) * square_root(1 - z * z);
    return {around.x, around.y, z};
}

}  // namespace rondo
