// What `--json` prints: one object a line on stdout.
#pragma once

#include "sim/simulation.h"

namespace rondo {

struct RunEvent {
    const char* name = "";
    int64_t tick = 0;
    const Simulation* simulation = nullptr;  ///< Null if there is no state to show.
    const char* message = nullptr;
    bool with_hash = false;
};

void write_event_line(ByteWriter& writer, const RunEvent& event);

}  // namespace rondo
