// Time for what notes when it began and works out the rest, so that a tick neither visits nor changes it.
#pragma once

#include "sim/world.h"

namespace rondo {

struct ClockReading {
    int64_t ticks = 0;
    bool has_advanced = false;  ///< In the last tick.
};

inline ClockReading read_clock(const World& world, bool ignores_pause) {
    const Clock& clock = world.clock;
    return ignores_pause ? ClockReading{clock.ticks, true} : ClockReading{clock.unpaused_ticks, !clock.was_paused};
}

/// It divides by 1000 and by every number up to 10.
inline constexpr int64_t parts_per_tick = 126000;

/// From 0 to some years. A float is seldom the round number that was written, and 0.1f is a little over six ticks,
/// so this takes the roundest time that the float could stand for.
int64_t to_tick_parts(const World& world, float seconds);

}  // namespace rondo
