// How a session tells what happens: in the log, in the window and as events.
#pragma once

#include "live/session.h"

namespace rondo {

inline constexpr int64_t notice_ns = 3 * ns_per_second;

/// Prints an event, if the options ask for them.
void announce(const Session& session, const char* name, const char* message = nullptr);

/// Logs a line, and shows it in the window for a moment.
void notify(Session& session, const std::string& text);
void warn(Session& session, const std::string& text);

/// Only in the window.
inline void show_warning(Session& session, const std::string& text) {
    session.notice = {text, now_ns() + notice_ns, true};
}

inline void give_up(Session& session) { session.is_over = session.has_failed = true; }

/// These two also end a run that nobody is there to mend.
void report_build_trouble(Session& session, Trouble trouble);
void report_fault(Session& session, Trouble fault);

/// The session's last words. It allocates nothing.
void report_fatal_fault(Session& session, const char* message);

}  // namespace rondo
