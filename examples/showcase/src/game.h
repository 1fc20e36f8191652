#pragma once

#include "menu.h"

/// What outlasts a level. All other state is in the levels' structs and in entities, and all of it outlives a reload.
struct Game {
    Menu menu;
    bool shows_colliders = false;
    bool has_full_detail = true;
};

/// The press that closes the menu is still the menu's.
inline bool is_playing(const World& world) { return !is_paused(world) && !ui_has_keys(world); }
