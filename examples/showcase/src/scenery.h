// Components that bring props to life. assets/levels/island.level hands them out, and sets their fields by name.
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

/// What is tagged "sheep" grazes, and follows the keeper once they have met.
void tick_flock(World& world, Entity keeper);

/// What is tagged "wisp" bursts at the keeper's touch.
void gather_wisps(World& world, Entity keeper);
