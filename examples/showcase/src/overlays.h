// What is drawn over the island.
#pragma once

#include "game.h"

/// Outlines the obstacles and the walker. Call it in a 3D view.
void draw_debug_view(Canvas& canvas, const World& world, Entity walker, Vec3 velocity);

/// Draws the entities again, from above, into an image in a corner of the screen.
void draw_map(Canvas& canvas, const World& world, Entity walker);
