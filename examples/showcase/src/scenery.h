// Components that bring props to life. The files of assets/levels hand them out, and set their fields by name.
#pragma once

#include "game.h"

struct Spin {
    float speed = 1;  ///< Radians a second.
};

struct Hover {
    float height = 0.1f;  ///< How far it rises and sinks.
};

/// Makes the entity's `PointLight` waver.
struct Flicker {
    float intensity = 1;
};

void tick_scenery(World& world);

/// Moves an entity over the ground, as far as colliders allow, and turns its +Z side that way.
void walk(World& world, Entity walker, Vec3 velocity);

/// What is tagged "sheep" grazes, and follows the keeper once they have met.
void tick_flock(World& world, Entity keeper);

/// What is tagged "wisp" bursts at the keeper's touch.
void gather_wisps(World& world, Entity keeper);
