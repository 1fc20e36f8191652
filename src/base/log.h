// Where the log goes.
#pragma once

#include <rondo/log.h>

namespace rondo {

/// Lines below `level` stay off stderr. The file gets them all.
void set_log_level(LogLevel level);

/// Also writes the log, with times, to this file; null stops that. Call it before other threads log.
bool set_log_file(const char* path);

}  // namespace rondo
