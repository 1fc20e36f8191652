// Drawing what the last tick laid out.
#pragma once

#include <rondo/core.h>

namespace rondo {

/// In a view of its own, over all that the game has drawn.
void draw_ui(Canvas& canvas, const World& world);

}  // namespace rondo
