// What is drawn over the island.
#pragma once

#include "game.h"

/// Draws the entities again, from above, into an image in a corner of the screen.
void draw_map(Canvas& canvas, const World& world, Entity walker);
