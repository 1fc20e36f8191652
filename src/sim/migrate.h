// Moving a running simulation to another build of its game.
#pragma once

#include <rondo/fixed_string.h>

#include "sim/simulation.h"

namespace rondo {

using ChangeSummary = String<1023>;

/// Converts the game's struct, its components and its blocks to the types of `code`, and runs `code` from then on.
/// `changes` says in a line what changed, or is empty. It runs game code, for default values, and
/// neither a refusal nor a fault in that code harms the simulation.
///
/// `workspace` is cleared first; it needs room for a copy of all that a snapshot may hold.
bool migrate_simulation(Simulation& simulation, const GameCode& code, Arena& workspace, ChangeSummary& changes,
                        Error& error);

}  // namespace rondo
