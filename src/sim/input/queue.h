// Events on their way from devices, which report at any time, to ticks.
#pragma once

#include "base/list.h"
#include "sim/input/state.h"

namespace rondo {

struct InputQueue {
    List<InputEvent> waiting;
};

using TickEvents = Array<InputEvent, max_tick_events>;

/// Movement is merged with the movement just before it, so a fast mouse does not flood a recording.
void queue_event(InputQueue& queue, const InputEvent& event);

/// Takes the events for the tick that follows `input`. It stops at one that would hide another, so
/// two quick taps of a key reach two ticks.
void take_tick_events(InputQueue& queue, const Input& input, TickEvents& events);

/// Replaces the queue with events that turn what `from` holds into what `to` holds. After a pause or
/// a rewind, that brings the game up to date with the real devices.
void queue_differences(InputQueue& queue, const Input& from, const Input& to);

}  // namespace rondo
