// Walking on island.glb.
#pragma once

#include "game.h"

/// A component that walkers go round.
struct Obstacle {
    float radius = 0.3f;
};

/// Where a ray first meets the top of the island, if it does.
bool find_ground(Ray ray, Vec3& place);

/// Moves an entity over the ground, as far as obstacles and the shore allow, and turns its +Z side that way.
void walk(World& world, Entity walker, Vec3 velocity);
