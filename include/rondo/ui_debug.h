// The debug menu, which F2 or all four shoulder buttons open in a development build. Each of these adds a line to it
// from anywhere in `tick`, and does nothing while it is closed:
//
//     debug_toggle(world, "Invincible", game.is_invincible);
//     if (debug_button(world, "Next level")) ++game.level;
#pragma once

#include <rondo/ui.h>

namespace rondo {

RONDO_API bool is_debug_menu_open(const World& world);

namespace detail {

RONDO_API int open_debug_entries(World& world);

}  // namespace detail

/// Puts any widgets in the menu: `if (is_debug_menu_open(world)) { UiScope menu = debug_menu(world); ... }`
inline UiScope debug_menu(World& world) { return {world, detail::open_debug_entries(world)}; }

RONDO_API bool debug_button(World& world, const char* label);
RONDO_API bool debug_toggle(World& world, const char* label, bool& value);
RONDO_API bool debug_slider(World& world, const char* label, float& value, float low = 0, float high = 1);
RONDO_API bool debug_slider(World& world, const char* label, int& value, int low, int high);

}  // namespace rondo
