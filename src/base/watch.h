// The values that the game has asked to see, now and in past ticks. They belong to the main thread.
#pragma once

#include <rondo/array.h>
#include <rondo/debug.h>

namespace rondo {

struct WatchedValue {
    String<47> name;
    String<95> text;
    int age = 0;  ///< Ticks since it was last given.
};

using WatchedValues = Array<WatchedValue, 64>;

/// In the order in which they first came.
Span<const WatchedValue> watched_values();

/// Call before each tick. Values older than `longest` ticks go.
void age_watched_values(int longest);

/// Keeps what was given since the last aging as the values of `tick`, in place of that tick's and all
/// later ones. Beyond `watch_budget` bytes, the oldest ticks are forgotten.
void keep_watched_values(int64_t tick);

inline constexpr size_t watch_budget = size_t{32} << 20;

/// What was kept for this very tick.
WatchedValues kept_watched_values(int64_t tick);

/// Makes `watched_values` what they were after `tick`.
void recall_watched_values(int64_t tick, int longest);

}  // namespace rondo
