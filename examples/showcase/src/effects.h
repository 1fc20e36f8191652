// The island's particles.
#pragma once

#include "game.h"

/// Gives an entity flames, smoke and sparks, as children.
void light_fire(World& world, Entity hearth);
void add_smoke(World& world, Entity source);
void add_fireflies(World& world, Entity source);
/// They are petals if the tree is tagged "blossom".
void add_falling_leaves(World& world, Entity tree);
void scatter_glitter(World& world, Vec3 position);
void kick_up_dust(World& world, Vec3 position);
