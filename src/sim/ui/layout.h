// Giving every node its box.
#pragma once

#include "sim/ui/state.h"

namespace rondo {

/// Works on the built tree. Widths come first, since the height of text depends on where it wraps.
void lay_out(Ui& ui, Vec2 canvas);

}  // namespace rondo
