// The game's time, which advances in fixed ticks.
#pragma once

#include <rondo/core.h>

namespace rondo {

/// How much game time a tick covers: 1/60 unless `rondo.toml` says otherwise.
/// It is 0 while paused, so that what moves by it stands still: check `is_paused` before dividing by it.
RONDO_API float tick_seconds(const World& world);

/// How many ticks have completed, paused ones included. It is 0 in the first tick.
RONDO_API int64_t tick_count(const World& world);

/// The game time that completed ticks have covered.
RONDO_API float elapsed_seconds(const World& world);

/// Stops game time. `tick` is still called, so that a menu works and the game can unpause.
RONDO_API void set_paused(World& world, bool paused);
RONDO_API bool is_paused(const World& world);

/// Slow motion or fast forward, from 1/64 to 16. It changes how often ticks run and not how long
/// they are, so a jump lands on the same spot at any scale.
RONDO_API void set_time_scale(World& world, float scale);
RONDO_API float time_scale(const World& world);

/// Ends the game after this tick.
RONDO_API void quit_game(World& world);

}  // namespace rondo
