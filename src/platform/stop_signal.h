// Ending cleanly when asked from outside.
#pragma once

#include <rondo/core.h>

namespace rondo {

/// From now on Ctrl+C and a request to terminate only set a flag. A closed pipe is an error to the
/// write, and does not end the process.
void catch_stop_signals();

bool is_stop_signalled();

/// A stop signal cuts it short.
void sleep_ns(int64_t duration);

}  // namespace rondo
