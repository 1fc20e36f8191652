#include "live/timeline.h"

namespace rondo {
namespace {

constexpr Key help_key = Key::F1;
constexpr Key performance_key = Key::F3;
constexpr Key restart_key = Key::F5;
constexpr Key pause_key = Key::F6;
constexpr Key back_key = Key::F7;
constexpr Key forward_key = Key::F8;
constexpr Key loop_key = Key::F9;

constexpr double seconds_before_scrubbing = 0.3;

int64_t kept_towards(const History& history, int64_t tick, int direction) {
    return direction < 0 ? kept_at_or_before(history, tick) : kept_at_or_after(history, tick);
}

/// A press is one step. A held key runs at the game's own speed, or with Shift ten times as fast.
void read_scrub_keys(Timeline& timeline, const LiveGame& game, const Input& devices, double seconds,
                     TimelineRequest& request) {
    const int direction = key_down(devices, forward_key) - key_down(devices, back_key);
    const int speed = key_down(devices, Key::LeftShift) || key_down(devices, Key::RightShift) ? 10 : 1;
    const int64_t tick = current_tick(game);
    if (direction == 0) return;
    request.direction = direction;

    if (key_pressed(devices, forward_key) || key_pressed(devices, back_key)) {
        const int64_t wanted = tick + direction * speed;
        request.seek = kept_towards(game.history, wanted, direction);
        request.run_one_tick = direction > 0 && tick >= timeline_end(game);
        timeline.scrub_seconds = 0;
        timeline.scrub_tick = static_cast<double>(request.seek);
        return;
    }
    timeline.scrub_seconds += seconds;
    if (timeline.scrub_seconds > seconds_before_scrubbing) {
        const double ticks = direction * speed * seconds * game.simulation.world->clock.tick_rate;
        timeline.scrub_tick = clamp(timeline.scrub_tick + ticks, 0.0, static_cast<double>(timeline_end(game)));
        // Between keyframes, the picture waits for the next one on the way.
        const int64_t wanted = static_cast<int64_t>(timeline.scrub_tick);
        request.seek = kept_towards(game.history, wanted, -direction);
    }
}

void read_drag(Timeline& timeline, const LiveGame& game, const Input& devices, TimelineRequest& request) {
    const TimelineBar bar = timeline_bar(canvas_size(devices));
    const Vec2 mouse = mouse_position(devices);
    if (mouse_pressed(devices, MouseButton::Left) && absolute(mouse.y - bar.y) < 16 * bar.unit)
        timeline.is_dragging = true;
    timeline.is_dragging &= mouse_down(devices, MouseButton::Left);
    if (!timeline.is_dragging) return;
    const double fraction = clamp((mouse.x - bar.left) / (bar.right - bar.left), 0, 1);
    request.seek =
        kept_at_or_before(game.history, static_cast<int64_t>(fraction * static_cast<double>(timeline_end(game))));
}

/// Brings the game as near to `lost` as it can be shown.
void close_in_on(LiveGame& game, int64_t lost) {
    for (int64_t gap = 0; (gap = (lost - current_tick(game)) / 2) != 0;) {
        const int64_t middle = current_tick(game) + gap;
        const int64_t kept = kept_towards(game.history, middle, gap < 0 ? -1 : 1);
        const bool is_between = gap < 0 ? lost < kept && kept <= middle : middle <= kept && kept < lost;
        if (!is_between || seek_game(game, kept)) lost = middle;
    }
}

}  // namespace

void add_mark(Timeline& timeline, TimelineMark mark) {
    if (is_full(timeline.marks)) remove_at(timeline.marks, 0);
    add(timeline.marks, mark);
}

void branch_at(Timeline& timeline, int64_t tick) {
    drop_events_from(timeline.input, tick);
    remove_where(timeline.marks, [&](const TimelineMark& mark) { return mark.tick > tick; });
    if (timeline.loop_start > tick) timeline.loop_start = timeline.loop_end = -1;
}

void mark_loop(Timeline& timeline, int64_t tick) {
    if (timeline.loop_start < 0) {
        timeline.loop_start = tick;
    } else if (is_looping(timeline) || tick == timeline.loop_start) {
        timeline.loop_start = timeline.loop_end = -1;
    } else {
        timeline.loop_end = max(timeline.loop_start, tick);
        timeline.loop_start = min(timeline.loop_start, tick);
    }
}

bool is_timeline_key(int key) {
    return key == static_cast<int>(help_key) || key == static_cast<int>(performance_key) ||
           (key >= static_cast<int>(restart_key) && key <= static_cast<int>(loop_key));
}

TimelineRequest read_timeline_controls(Timeline& timeline, const LiveGame& game, const Input& devices, bool is_shown,
                                       double seconds) {
    TimelineRequest request = {.restart = key_pressed(devices, restart_key),
                               .toggle_help = key_pressed(devices, help_key),
                               .toggle_performance = key_pressed(devices, performance_key)};
    if (!game.has_started) return request;
    request.toggle_pause = key_pressed(devices, pause_key);
    request.mark_loop = key_pressed(devices, loop_key);
    read_scrub_keys(timeline, game, devices, seconds, request);
    if (is_shown) read_drag(timeline, game, devices, request);
    return request;
}

void seek_around(LiveGame& game, int64_t lost, int direction) {
    int64_t last_lost = lost;
    for (int64_t stride = direction; stride != 0; stride *= 2) {
        const int64_t tick = kept_towards(game.history, last_lost + stride, direction);
        if (tick == last_lost) break;
        if (!seek_game(game, tick)) return close_in_on(game, last_lost);
        last_lost = tick;
    }
    close_in_on(game, lost);
}

TimelineBar timeline_bar(Vec2 canvas_size) {
    const float unit = canvas_size.y / 720;
    return {.left = 40 * unit, .right = canvas_size.x - 40 * unit, .y = canvas_size.y - 38 * unit, .unit = unit};
}

int64_t timeline_end(const LiveGame& game) {
    return max(kept_at_or_before(game.history, INT64_MAX), current_tick(game));
}

}  // namespace rondo
