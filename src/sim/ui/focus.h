// Keys and pads, and the widget that they act on.
#pragma once

#include "sim/ui/state.h"

namespace rondo {

/// Moves the focus, and signals confirming, stepping and going back.
void read_navigation(Ui& ui);

/// Finds the focus a place in the tree that has just been shown. `before` is the node that had it, if any did.
void settle_focus(Ui& ui, const UiNode& before, uint64_t parent_key);

}  // namespace rondo
