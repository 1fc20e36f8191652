// The debug menu.
#pragma once

#include <rondo/core.h>

namespace rondo {

/// Opens or closes the menu, and makes the engine's part of it. Returns whether it takes this tick's input, in which
/// case the UI's `muted_input` is ready for the game.
bool run_debug_menu(World& world);

/// Each notes what the game wants, and returns what the clock is to have.
bool overrule_pause(World& world, bool paused);
float overrule_time_scale(World& world, float scale);

bool debug_menu_shows_colliders(const World& world);

}  // namespace rondo
