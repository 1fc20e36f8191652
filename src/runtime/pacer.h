// Turns the time between frames into a number of fixed ticks.
#pragma once

#include "base/os.h"

namespace rondo {

/// Time beyond this between two frames is dropped, so a stall slows the game once instead of causing
/// more catch-up ticks, which would cause a longer stall.
inline constexpr int64_t longest_frame_ns = 125 * ns_per_ms;

struct Pacer {
    double owed_ticks = 0;
};

void add_elapsed_time(Pacer& pacer, int64_t elapsed_ns, double ticks_per_second);

/// Returns whether a tick is due, and counts it as run.
bool take_tick(Pacer& pacer);

/// Makes the next tick due now.
void hurry_tick(Pacer& pacer);

/// For when the ticks themselves are too slow to keep up.
void drop_owed_ticks(Pacer& pacer);

/// From 0 just after a tick to 1 when the next is due.
float tick_progress(const Pacer& pacer);

int64_t time_to_next_tick(const Pacer& pacer, double ticks_per_second);

}  // namespace rondo
