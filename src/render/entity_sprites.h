// Sprite entities in a view.
#pragma once

#include "render/canvas.h"

namespace rondo {

/// Adds those that the current view can see, as immediate calls would, and returns how many they are.
int add_entity_sprites(Canvas& canvas, const World& world);

}  // namespace rondo
