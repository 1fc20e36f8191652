// Ending cleanly when asked from outside.
#pragma once

#include <rondo/core.h>

namespace rondo {

/// From now on Ctrl+C and a request to terminate only set a flag, but one that comes a moment after
/// the first ends the process. A closed pipe is an error to the write, and does not end it.
void catch_stop_signals();

bool is_stop_signalled();

/// A stop signal cuts it short.
void sleep_ns(int64_t duration);

}  // namespace rondo
