// The pads' part of `poll_devices`.
#pragma once

#include "platform/devices.h"

union SDL_Event;

namespace rondo {

/// Does nothing for an event that is not about a pad.
void take_pad_event(Devices& devices, const SDL_Event& event, List<InputEvent>& events);

/// Reports whatever is held now. Losing focus has released it all in the game's eyes.
void report_held_pads(Devices& devices, List<InputEvent>& events);

}  // namespace rondo
