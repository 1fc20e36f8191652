// Makes the game's numbers safe for layout. A NaN would spread to every box, and its bits, which are hashed, are not
// the same on every processor.
#pragma once

#include <rondo/ui_layout.h>

namespace rondo {

/// 0 for one that is not finite, and otherwise small enough that sums of them stay finite.
float checked(float length);
Vec2 checked(Vec2 offset);
UiEdges checked(UiEdges edges);
UiSize checked(UiSize size);
UiStyle checked(UiStyle style);
UiTheme checked(UiTheme theme);

}  // namespace rondo
