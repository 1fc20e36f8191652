#include "live/overlay/panels.h"

namespace rondo::overlay {

void draw_timeline(Pen& pen, const Session& session) {
    const Timeline& timeline = session.timeline;
    const TimelineBar bar = timeline_bar(pen.size);
    const int64_t tick = current_tick(session.game);
    const double end = static_cast<double>(max(max(timeline_end(session.game), timeline.loop_end), int64_t{1}));
    const auto x_of = [&](int64_t at) {
        return mix(bar.left, bar.right, static_cast<float>(static_cast<double>(at) / end));
    };
    const auto span = [&](int64_t from, int64_t to, float height, Color color) {
        fill(pen, {x_of(from) - 1, bar.y - height / 2}, {x_of(to) - x_of(from) + 2, height}, color);
    };

    draw_panel(pen, {margin, bar.y - 50}, {pen.size.x - 2 * margin, 72});
    fill(pen, {bar.left - 3, bar.y - 3}, {bar.right - bar.left + 6, 6}, track_color, 3);
    for (const Stretch& stretch : session.game.history.stretches)
        span(stretch.first_tick, stretch.last_tick, 6, kept_color);
    if (timeline.loop_start >= 0)
        span(timeline.loop_start, max(timeline.loop_start, timeline.loop_end), 18,
             fade(warning_color, is_looping(timeline) ? 0.35f : 1));
    for (const TimelineMark& mark : timeline.marks)
        span(mark.tick, mark.tick, 16, mark.is_fault ? error_color : good_color);
    draw_circle(pen.canvas,
                {.center = Vec2{x_of(tick), bar.y} * pen.unit, .radius = 7 * pen.unit, .color = text_color});

    const char* state = session.fault          ? "Faulted"
                        : timeline.is_paused   ? "Paused"
                        : is_looping(timeline) ? "Looping"
                                               : "Marking a loop";
    const double seconds = static_cast<double>(tick) / session.conditions.tick_rate;
    const float y = bar.y - 27;
    float x = write(pen, state, {bar.left - 3, y}, text_color);
    x = write(pen, format_text(pen.scratch, "tick %lld   %.2f s", static_cast<long long>(tick), seconds), {x + 16, y},
              quiet_color);
    constexpr const char* keys = "F5 restart     F6 pause or resume     F7 back     F8 forward     F9 loop";
    if (x + width_of(keys, 14) + 40 < bar.right) write(pen, keys, {bar.right + 3, y}, quiet_color, Anchor::Right, 14);
}

}  // namespace rondo::overlay
