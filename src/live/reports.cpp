#include "live/reports.h"

#include <rondo/log.h>
#include <string.h>

#include "base/scratch.h"
#include "runtime/events.h"

namespace rondo {

static void print_event(const Session& session, const RunEvent& event) {
    if (session.events == Stream::None) return;
    Scratch scratch;
    ByteWriter writer = {arena_of(scratch)};
    write_event_line(writer, event);
    write_stream(session.events, written_bytes(writer).data, written_bytes(writer).size);
}

static void log_fault(int64_t tick, const char* message) {
    log_error("the game faulted at tick %lld\n%s", static_cast<long long>(tick), message);
}

void announce(const Session& session, const char* name, const char* message) {
    const Simulation* simulation = session.game.has_started ? &session.game.simulation : nullptr;
    print_event(session, {name, current_tick(session.game), simulation, message, strcmp(name, "finished") == 0});
}

void notify(Session& session, const std::string& text) {
    log_info("%s", text.c_str());
    session.notice = {text, now_ns() + notice_ns};
}

void warn(Session& session, const std::string& text) {
    log_warning("%s", text.c_str());
    show_warning(session, text);
}

void report_build_trouble(Session& session, Trouble trouble) {
    while (trouble.message.ends_with('\n')) trouble.message.pop_back();
    if (trouble.kind == Trouble::Kind::Refused) {
        trouble.message = "the state cannot move to the new code: " + trouble.message +
                          "\nChange the code, or press F5 to restart with it.";
    }
    log_error("the build failed\n%s", trouble.message.c_str());
    announce(session, "build_failed", trouble.message.c_str());
    session.build_trouble = std::move(trouble);
    session.notice = {};
    if (session.is_batch) give_up(session);
}

void report_fault(Session& session, Trouble fault) {
    const int64_t tick = current_tick(session.game);
    log_fault(tick, fault.message.c_str());
    announce(session, "faulted", fault.message.c_str());
    add_mark(session.timeline, {tick, true});
    session.fault = std::move(fault);
    session.notice = {};
    if (session.is_batch) give_up(session);
}

void report_fatal_fault(Session& session, const char* message) {
    const int64_t tick = current_tick(session.game);
    record_crash(session.recorder);
    log_fault(tick, message);
    // The state may be half way through a tick.
    print_event(session, {.name = "faulted", .tick = tick, .message = message});
}

}  // namespace rondo
