// Components that bring props to life. assets/levels/island.level hands them out, and sets their fields by name.
#pragma once

#include "game.h"

struct Spin {
    Vec3 axis = {0, 1, 0};
    float speed = 1;  ///< Radians a second.
};

struct Hover {
    float height = 0.1f;  ///< How far it rises and sinks.
};

/// Makes the entity's `PointLight` waver.
struct Flicker {
    float intensity = 1;
};

/// Ambles round in a circle, and stops to eat.
struct Graze {
    float speed = 0.15f;
};

void tick_scenery(World& world);
