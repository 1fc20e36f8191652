// Holding a game to its recording.
#pragma once

#include "formats/recording.h"
#include "sim/simulation.h"

namespace rondo {

/// A recording that was cut short says nothing of the quiet ticks after its last entry, and a crash may
/// be in one of them. This count takes in all that can have begun.
int64_t ticks_to_play(const Recording& recording);

/// Logs a warning for each way in which this run is not like the recorded one.
void warn_of_differences(const Recording& recording, const char* name, const RecordingHeader& current);

/// Fails, naming the tick, if the recording has a hash for this moment and the simulation's is another.
bool check_replay(const Recording& recording, const char* name, const Simulation& simulation, Error& error);

}  // namespace rondo
