// The mouse and fingers.
#pragma once

#include "sim/ui/state.h"

namespace rondo {

/// Goes through the tick's events in order, so that a press counts where it happened, wherever the tick ends.
void read_pointer(Ui& ui, bool is_mouse_hidden);

}  // namespace rondo
