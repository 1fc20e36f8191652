// The island's particles.
#pragma once

#include "game.h"

/// Gives an entity flames, smoke and sparks, as children.
void light_fire(World& world, Entity hearth);
void add_smoke(World& world, Entity source);
void kick_up_dust(World& world, Vec3 position);
