// The 3D scene: an island above the clouds.
#pragma once

#include <rondo/rondo.h>
using namespace rondo;

struct Cloud {
    Vec3 position;  ///< Before the wind has carried it around the island.
    float size = 1;
};

struct Island {
    Vec2 orbit = {-0.1f, 0.36f};  ///< The camera's angles: around the island, and above it.
    Vec2 previous_orbit = orbit;
    Vec2 orbit_speed;
    Array<Cloud, 48> clouds;
};

void start_island(World& world, Island& island);
void tick_island(const World& world, Island& island, Vec2 steering);
void draw_island(Canvas& canvas, const Island& island, float time);
