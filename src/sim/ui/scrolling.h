// Moving scroll areas and lists. They move before a tick makes its widgets, so that a list knows which rows show.
#pragma once

#include "sim/ui/state.h"

namespace rondo {

/// Glides by `distance`, and returns false if it is at that end already.
bool scroll_by(UiNode& node, float distance);

/// Goes there at once.
void jump_to(UiScrolling& scroll, float offset);

/// Glides every scroll area around a node until that shows.
void reveal(const UiTree& tree, const UiNode& node);

/// For a list that is being built.
void scroll_to_row(const Ui& ui, UiNode& list, int row);

/// Advances glides and flings.
void step_scrolling(Ui& ui);

}  // namespace rondo
