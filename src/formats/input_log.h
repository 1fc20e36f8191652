// The input of a whole run, by tick.
#pragma once

#include "base/list.h"
#include "formats/input_event.h"

namespace rondo {

/// Two lists side by side, in order of tick.
struct InputLog {
    List<int64_t> ticks;
    List<InputEvent> events;
};

/// Adds an event after all the others of its tick.
void add_event(InputLog& log, int64_t tick, const InputEvent& event);

Span<const InputEvent> events_of_tick(const InputLog& log, int64_t tick);

/// Forgets this tick and all after it.
void drop_events_from(InputLog& log, int64_t tick);

/// How many ticks it takes to see every event.
int64_t logged_ticks(const InputLog& log);

}  // namespace rondo
