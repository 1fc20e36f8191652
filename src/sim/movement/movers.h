// What the engine does for movers after the game's tick.
#pragma once

#include <rondo/core.h>

namespace rondo {

/// Before contacts are found. Platforms that moved late in the tick carry and push their riders.
void step_movers(World& world);

/// After colliders were pushed apart. A mover takes that push as a swept move, so it never goes into a wall.
void settle_movers(World& world);

/// The last part of that: what movers touch without overlapping joins the tick's contacts.
void add_mover_contacts(World& world);

}  // namespace rondo
