// The values that the game has asked to see. They belong to the main thread.
#pragma once

#include <rondo/debug.h>
#include <rondo/fixed_string.h>

namespace rondo {

struct WatchedValue {
    String<47> name;
    String<95> text;
    int age = 0;  ///< Ticks since it was last given.
};

/// In the order in which they first came.
Span<const WatchedValue> watched_values();

/// Call once a tick. Values older than `longest` ticks go.
void age_watched_values(int longest);

}  // namespace rondo
