// Seeing colliders. The debug menu's "Colliders" shows the same with no code.
#pragma once

#include <rondo/canvas.h>

namespace rondo {

/// Outlines the colliders around what the current view looks at, and marks each contact's point and normal in red.
/// Static ones are blue, kinematic violet, dynamic green, pushable orange and triggers yellow; what is one-way is
/// white.
RONDO_API void draw_colliders(Canvas& canvas, const World& world);

}  // namespace rondo
