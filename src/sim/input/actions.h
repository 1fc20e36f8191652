// The game's list of actions, and the player's changes to it.
#pragma once

#include "base/error.h"
#include "sim/world.h"

namespace rondo {

/// Refuses a list with too many actions, or with a missing or repeated name.
bool check_actions(Span<const ActionDesc> actions, Error& error);

/// `action`, with the controls that the player has chosen for it, if any.
ActionDesc with_rebinding(const World& world, const ActionDesc& action);

}  // namespace rondo
