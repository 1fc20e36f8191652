// What `--json` prints: one object a line on stdout.
#pragma once

#include "sim/simulation.h"

namespace rondo {

struct RunEvent {
    const char* name = "";
    const Simulation* simulation = nullptr;  ///< Null until the game has started.
    const char* message = nullptr;
    bool with_hash = false;
};

void write_event_line(ByteWriter& writer, const RunEvent& event);

}  // namespace rondo
