#include "live/conduct.h"

#include <rondo/log.h>
#include <string.h>

#include <set>
#include <utility>

#include "assets/assets.h"
#include "base/scratch.h"
#include "compile/debug_info/debug_info.h"
#include "runtime/events.h"
#include "runtime/replay.h"

namespace rondo {
namespace {

bool is_replay(const Session& session) { return !session.options.replay.empty(); }

void notify(Session& session, const std::string& text) {
    log_info("%s", text.c_str());
    session.notice = {text, now_ns() + 3 * ns_per_second};
}

void give_up(Session& session) { session.is_over = session.has_failed = true; }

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
    log_error("the game faulted at tick %lld\n%s", static_cast<long long>(tick), fault.message.c_str());
    announce(session, "faulted", fault.message.c_str());
    add_mark(session.timeline, {tick, true});
    session.fault = std::move(fault);
    session.notice = {};
    if (session.is_batch) give_up(session);
}

void clear_fault(Session& session) {
    session.fault.reset();
    session.has_tick_faulted = session.has_draw_faulted = false;
}

void check_against_replay(Session& session) {
    Error error;
    if (!session.checks_replay ||
        check_replay(session.replay, session.options.replay.c_str(), session.game.simulation, error))
        return;
    log_error("%s", error.message);
    give_up(session);
}

void note_reload(Session& session) {
    record_reload(session.recorder, current_tick(session.game));
    session.checks_replay = false;
}

void show_title(Session& session) {
    const char* title = session.game.library->entry.desc.title;
    if (session.screen.window.handle)
        set_window_title(session.screen.window, title ? title : session.project.name.c_str());
}

void check_guard_rails(Session& session, const BuildResult& build) {
    const GameLibrary& library = *session.game.library;
    leave_chore(session.workshop, [copy = library.copy, objects = build.objects, layout = library.layout,
                                   key = library.entry.state_key, folder = session.project.folder] {
        for (const std::string& warning : check_library(copy.c_str(), objects, layout->layout, key, folder.c_str())) {
            log_warning("%s", warning.c_str());
        }
    });
}

void take_build(Session& session, const BuildResult& build) {
    if (build.status != BuildStatus::Built) {
        session.game.refused = nullptr;
        return report_build_trouble(session, {Trouble::Kind::BuildFailed, build.output});
    }
    if (!build.output.empty()) log_info("%.*s", static_cast<int>(build.output.size()) - 1, build.output.c_str());
    ChangeSummary changes;
    if (Outcome trouble = adopt_build(session.game, build, changes)) return report_build_trouble(session, *trouble);

    session.build_trouble.reset();
    clear_fault(session);
    if (session.game.has_started) {
        announce(session, "reloaded", changes.length ? changes.text : nullptr);
        notify(session, changes.length ? std::string("Reloaded: ") + changes.text : "Reloaded");
        note_reload(session);
        add_mark(session.timeline, {current_tick(session.game), false});
        show_title(session);
        hurry_tick(session.pacer);
    } else {
        restart(session);
    }
    check_guard_rails(session, build);
}

void log_news(LogLevel level, std::vector<std::string>& known, std::vector<std::string> messages) {
    const std::set<std::string> old(known.begin(), known.end());
    for (const std::string& message : messages) {
        if (!old.contains(message)) (level == LogLevel::Error ? log_error : log_warning)("%s", message.c_str());
    }
    known = std::move(messages);
}

void take_cook(Session& session, CookResult cook) {
    const uint64_t content_before = content_hash();
    if (Error error; !mount_pack(pack_path(session.project).c_str(), error) && cook.errors.empty())
        cook.errors.emplace_back(error.message);
    log_news(LogLevel::Warning, session.asset_warnings, std::move(cook.warnings));
    log_news(LogLevel::Error, session.asset_errors, std::move(cook.errors));
    session.has_assets = true;
    if (!session.game.has_started || content_hash() == content_before) return;
    notify(session, "Assets reloaded");
    note_reload(session);
}

/// Returns whether the game is there now.
bool seek(Session& session, int64_t tick) {
    if (tick < 0) return false;
    if (const Outcome trouble = seek_game(session.game, tick)) {
        const std::string text = "Tick " + std::to_string(tick) + " cannot move to today's code: " + trouble->message;
        if (text != session.notice.text || now_ns() > session.notice.until_ns) notify(session, text);
        return false;
    }
    clear_fault(session);
    session.timeline.repeat_until = 0;
    session.has_missed_input = true;
    return true;
}

void take_live_input(Session& session, int64_t tick) {
    const Input& input = *session.game.simulation.input;
    const bool has_devices = session.screen.mode == ScreenMode::Window;
    if (std::exchange(session.has_missed_input, false) && has_devices)
        queue_differences(session.queue, input, session.devices);
    for (const InputEvent& event : events_of_tick(session.script.input, tick)) {
        queue_event(session.queue, event);
        apply_event(session.devices, event);
    }
    TickEvents events;
    // It goes to the front, as events behind one that does not fit this tick wait for the next.
    if (const float progress = poll_loading(); session.loads_late && progress != input.loading_progress) {
        insert_at(session.queue.waiting, 0, {.kind = InputKind::Loading, .value = {progress}});
    }
    take_tick_events(session.queue, input, events);
    branch_at(session.timeline, tick);
    for (const InputEvent& event : events) add_event(session.timeline.input, tick, event);
}

}  // namespace

void announce(const Session& session, const char* name, const char* message) {
    if (!session.options.json) return;
    Scratch scratch;
    ByteWriter writer = {arena_of(scratch)};
    const Simulation* simulation = session.game.has_started ? &session.game.simulation : nullptr;
    write_event_line(writer, {name, simulation, message, strcmp(name, "finished") == 0});
    write_stream(Stream::Output, written_bytes(writer).data, written_bytes(writer).size);
}

void take_finished_work(Session& session) {
    if (std::optional<CookResult> cook = take_cook(session.workshop)) take_cook(session, std::move(*cook));
    update_assets();
    // `start` may read assets.
    if (!session.has_assets) return;
    if (const std::optional<BuildResult> build = take_build(session.workshop)) take_build(session, *build);
}

void restart(Session& session) {
    LiveGame& game = session.game;
    if (!game.library) return;
    if (game.refused) session.build_trouble.reset();
    clear_fault(session);
    Timeline& timeline = session.timeline;
    branch_at(timeline, -1);
    timeline.repeat_until = 0;
    timeline.is_paused = false;
    session.has_missed_input = true;

    const Outcome fault = start_game(game, session.conditions);
    show_title(session);
    const RecordingHeader header = {session.conditions, game.library->code_hash, content_hash(), RONDO_VERSION};
    if (session.checks_replay) warn_of_differences(session.replay, session.options.replay.c_str(), header);
    if (fault) return report_fault(session, *fault);
    record_start(session.recorder, header, game.simulation);
    announce(session, "started");
    check_against_replay(session);
}

void advance(Session& session) {
    Timeline& timeline = session.timeline;
    if (is_looping(timeline) && current_tick(session.game) >= timeline.loop_end) {
        if (!seek(session, kept_at_or_before(session.game.history, timeline.loop_start)))
            timeline.loop_start = timeline.loop_end = -1;
    }
    const int64_t tick = current_tick(session.game);
    const bool is_repeat = is_replay(session) || is_looping(timeline) || tick < timeline.repeat_until;
    if (is_repeat) {
        session.has_missed_input = true;
    } else {
        take_live_input(session, tick);
    }

    const Span<const InputEvent> events =
        events_of_tick(is_replay(session) ? session.replay.input : timeline.input, tick);
    record_input(session.recorder, tick, events);
    if (const Outcome fault = tick_game(session.game, events)) {
        timeline.repeat_until = tick + 1;
        session.has_tick_faulted = true;
        return report_fault(session, *fault);
    }
    record_progress(session.recorder, session.game.simulation);
    grant_rumbles(session.screen, *session.game.simulation.world);
    check_against_replay(session);
}

void draw(Session& session, float tick_fraction) {
    Canvas& canvas = begin_screen_frame(session.screen, tick_fraction);
    if (!session.game.has_started || session.has_draw_faulted) return;
    const Outcome fault = draw_game(session.game, canvas);
    if (!fault) return;
    begin_screen_frame(session.screen, tick_fraction);
    session.has_draw_faulted = true;
    if (!session.fault) report_fault(session, *fault);
}

void follow_request(Session& session, const TimelineRequest& request) {
    Timeline& timeline = session.timeline;
    if (request.restart) return restart(session);
    if (request.toggle_help) session.shows_help = !session.shows_help;
    if (request.toggle_pause) {
        // After a fault, resuming tries the same tick again.
        timeline.is_paused = !timeline.is_paused && !session.fault;
        clear_fault(session);
    }
    if (request.seek >= 0) timeline.is_paused = true;
    if (request.seek >= 0 && request.seek != current_tick(session.game)) seek(session, request.seek);
    if (request.run_one_tick && !session.fault) advance(session);
    if (request.mark_loop) {
        mark_loop(timeline, current_tick(session.game));
        if (is_looping(timeline)) timeline.is_paused = false;
    }
}

}  // namespace rondo
