// The log, shared by the engine and the game. It goes to stderr and to a file.
#pragma once

#include <rondo/core.h>

namespace rondo {

enum class LogLevel { Debug, Info, Warning, Error };

/// Logs one line, for a function that has its own `...`.
RONDO_API void log_with_list(LogLevel level, const char* format, va_list arguments);

#define RONDO_LOG_FUNCTION(name, level)                            \
    RONDO_PRINTF(1, 2) inline void name(const char* format, ...) { \
        va_list arguments;                                         \
        va_start(arguments, format);                               \
        log_with_list(level, format, arguments);                   \
        va_end(arguments);                                         \
    }

/// Each takes what `printf` takes, and logs one line. Debug lines are hidden unless asked for.
RONDO_LOG_FUNCTION(log_debug, LogLevel::Debug)
RONDO_LOG_FUNCTION(log_info, LogLevel::Info)
RONDO_LOG_FUNCTION(log_warning, LogLevel::Warning)
RONDO_LOG_FUNCTION(log_error, LogLevel::Error)

#undef RONDO_LOG_FUNCTION

}  // namespace rondo
