// Walking on island.glb.
#pragma once

#include "game.h"

/// A component that walkers go round.
struct Obstacle {
    float radius = 0.3f;
};

/// Moves an entity over the ground, as far as obstacles and the shore allow, and turns its +Z side that way.
void walk(World& world, Entity walker, Vec3 velocity);
