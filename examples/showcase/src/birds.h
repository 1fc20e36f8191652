// The village's hens and ducks.
#pragma once

#include "game.h"

/// The object's property `kind` picks the clips, and `roaming` is how far it strays.
void spawn_bird(World& world, const MapObject& object);
void tick_birds(World& world);
