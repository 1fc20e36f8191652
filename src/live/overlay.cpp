#include "live/overlay.h"

#include <rondo/rondo.h>

#include <string_view>

#include "base/utf8.h"
#include "base/watch.h"
#include "live/conduct.h"

namespace rondo {
namespace {

constexpr Color panel_color = rgba(0x0d0f14ec);
constexpr Color edge_color = rgba(0xffffff22);
constexpr Color text_color = rgb(0xe8eaf0);
constexpr Color quiet_color = rgb(0x98a0b3);
constexpr Color track_color = rgb(0x2c3140);
constexpr Color kept_color = rgb(0x5b8def);
constexpr Color error_color = rgb(0xff6b6b);
constexpr Color warning_color = rgb(0xffc857);
constexpr Color good_color = rgb(0x5fd39a);

constexpr float margin = 20;
constexpr float padding = 20;
constexpr float font_size = 16;
constexpr float line_height = 23;

/// Draws in units of which 720 fill the height, whatever the game's canvas is.
struct Pen {
    Canvas& canvas;
    float unit;
    Vec2 size;
    Scratch& scratch;
};

void fill(Pen& pen, Vec2 corner, Vec2 size, Color color, float radius = 0, float outline = 0) {
    draw_rect(pen.canvas, {.center = (corner + size / 2) * pen.unit,
                           .size = size * pen.unit,
                           .color = color,
                           .outline = outline * pen.unit,
                           .corner_radius = radius * pen.unit});
}

void draw_panel(Pen& pen, Vec2 corner, Vec2 size) {
    fill(pen, corner, size, panel_color, 10);
    fill(pen, corner, size, edge_color, 10, 1);
}

float width_of(const char* text, float size = font_size) { return measure_text({.text = text, .size = size}).x; }

/// Returns where the text ends.
float write(Pen& pen, const char* text, Vec2 at, Color color, Anchor anchor = Anchor::Left, float size = font_size) {
    draw_text(pen.canvas,
              {.text = text, .position = at * pen.unit, .size = size * pen.unit, .color = color, .anchor = anchor});
    return at.x + width_of(text, size);
}

const char* copy_of(Pen& pen, std::string_view text) {
    return format_text(pen.scratch, "%.*s", static_cast<int>(text.size()), text.data());
}

/// How many bytes of `text` fit `width`: whole words if there are any, and at least one character.
size_t fitting_length(Pen& pen, std::string_view text, float width) {
    size_t length = min(text.size(), size_t{400});
    for (float measured = 0; length > 1 && (measured = width_of(copy_of(pen, text.substr(0, length)))) > width;) {
        length = static_cast<size_t>(
            clamp(static_cast<float>(length) * width / measured, 1, static_cast<float>(length - 1)));
    }
    if (length == text.size()) return length;
    const size_t space = text.rfind(' ', length);
    if (space != std::string_view::npos && space > length / 2) return space + 1;
    while (length < text.size() && detail::continues_character(text[length])) ++length;
    return length;
}

struct Row {
    std::string_view text;
    Color color;
    bool is_code = false;  ///< A compiler's quote of the source, whose marks must line up with it.
};

Row classify(std::string_view line, Color plain) {
    const size_t bar = line.find_first_not_of(" 0123456789+");
    if (bar != std::string_view::npos && bar > 0 && line[bar] == '|') return {line, quiet_color, true};
    if (line.find("error:") != std::string_view::npos) return {line, error_color};
    if (line.find("warning:") != std::string_view::npos) return {line, warning_color};
    return {line, line.starts_with(' ') ? quiet_color : plain};
}

void write_code(Pen& pen, std::string_view code, Vec2 at, float width) {
    constexpr float cell = 9.5f;
    const char* next = copy_of(pen, code.substr(0, 400));
    for (float x = cell / 2; *next && x < width; x += cell) {
        const char* start = next;
        const uint32_t character = next_character(next);
        const Color color = character == '^' || character == '~' ? error_color : quiet_color;
        if (character > ' ') write(pen, copy_of(pen, {start, next}), at + Vec2{x, 0}, color, Anchor::Center, 14);
    }
}

/// Returns the height that it took.
float draw_message(Pen& pen, float top, float room, const char* title, const char* hint, std::string_view message) {
    constexpr float heading = 52;
    const float width = pen.size.x - 2 * margin;
    const float text_width = width - 2 * padding;
    Array<Row, 40> rows;
    const int most_rows = clamp(static_cast<int>((room - heading - padding) / line_height), 2, rows.capacity);
    while (!message.empty() && rows.count < most_rows) {
        Row line = classify(message.substr(0, message.find('\n')), text_color);
        message.remove_prefix(min(line.text.size() + 1, message.size()));
        do {
            const size_t length = line.is_code ? line.text.size() : fitting_length(pen, line.text, text_width);
            add(rows, {line.text.substr(0, length), line.color, line.is_code});
            line.text.remove_prefix(length);
        } while (!line.text.empty() && rows.count < most_rows);
    }
    if (!message.empty()) rows[rows.count - 1] = {"The terminal has the rest.", quiet_color};

    const float height = heading + static_cast<float>(rows.count) * line_height + padding / 2 + 4;
    draw_panel(pen, {margin, top}, {width, height});
    draw_circle(
        pen.canvas,
        {.center = Vec2{margin + padding + 6, top + 28} * pen.unit, .radius = 6 * pen.unit, .color = error_color});
    const float end = write(pen, title, {margin + padding + 22, top + 28}, text_color, Anchor::Left, 20);
    write(pen, hint, {end + 16, top + 29.5f}, quiet_color);
    Vec2 at = {margin + padding, top + heading + line_height / 2};
    for (const Row& row : rows) {
        if (row.is_code) write_code(pen, row.text, at, text_width);
        if (!row.is_code) write(pen, copy_of(pen, row.text), at, row.color);
        at.y += line_height;
    }
    return height + margin / 2;
}

/// Returns where the free space below begins.
float draw_trouble(Pen& pen, const Session& session) {
    const float bottom = pen.size.y - 110;
    float top = margin;
    if (session.build_trouble) {
        const char* hint = session.game.has_started && !session.fault ? "The last good code is still running."
                                                                      : "Save a fix to go on.";
        top += draw_message(pen, top, (bottom - top) * (session.fault ? 0.55f : 0.7f), "Build failed", hint,
                            session.build_trouble->message);
    }
    if (session.fault) {
        const char* title =
            format_text(pen.scratch, "Fault at tick %lld", static_cast<long long>(current_tick(session.game)));
        top += draw_message(pen, top, bottom - top, title, "Save a fix, and the game goes on from here.",
                            session.fault->message);
    }
    if (!session.asset_errors.empty() && top == margin) {
        const char* hint = session.asset_errors.size() > 1 ? "The terminal has the others." : "";
        top += draw_message(pen, top, 160, "An asset did not cook", hint, session.asset_errors[0]);
    }
    return top;
}

struct TableRow {
    const char* name;
    const char* value;
};

/// `corner` is the top left one, or with `from_right` the top right.
void draw_table(Pen& pen, Vec2 corner, bool from_right, Span<const TableRow> rows) {
    if (rows.count == 0) return;
    Vec2 widths;
    for (const TableRow& row : rows) widths = max(widths, Vec2{width_of(row.name), width_of(row.value)});
    // In steps, so that the panel does not shiver with every digit.
    const Vec2 size = {round_up((widths.x + widths.y + 52) / 32) * 32,
                       static_cast<float>(rows.count) * line_height + 16};
    if (from_right) corner.x -= size.x;
    draw_panel(pen, corner, size);
    Vec2 at = corner + Vec2{14, 8 + line_height / 2};
    for (const TableRow& row : rows) {
        write(pen, row.name, at, quiet_color);
        write(pen, row.value, at + Vec2{widths.x + 20, 0}, text_color);
        at.y += line_height;
    }
}

void draw_watches(Pen& pen, float top) {
    const Span<const WatchedValue> values = watched_values();
    const Span<TableRow> rows = push_array<TableRow>(pen.scratch, values.count);
    for (int i = 0; i < rows.count; ++i) rows[i] = {values[i].name.text, values[i].text.text};
    draw_table(pen, {pen.size.x - margin, top}, true, rows);
}

void draw_help(Pen& pen, float top) {
    static constexpr TableRow keys[] = {{"F1", "Show or hide this"},
                                        {"F5", "Restart"},
                                        {"F6", "Pause, or resume from here"},
                                        {"F7, F8", "Step back or forward; hold to scrub, with Shift for speed"},
                                        {"F9", "Mark a loop's start, then its end; again to stop"}};
    draw_table(pen, {margin, top}, false, keys);
}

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

void draw_notice(Pen& pen, const char* text, Color dot, float bottom) {
    const char* shown =
        copy_of(pen, std::string_view(text).substr(0, fitting_length(pen, text, pen.size.x - 2 * margin - 50)));
    draw_panel(pen, {margin, bottom - 36}, {width_of(shown) + 48, 36});
    draw_circle(pen.canvas,
                {.center = Vec2{margin + 18, bottom - 18} * pen.unit, .radius = 4 * pen.unit, .color = dot});
    write(pen, shown, {margin + 32, bottom - 18}, text_color);
}

}  // namespace

void draw_overlay(Canvas& canvas, const Session& session, OverlayParts parts) {
    Scratch scratch;
    const float unit = canvas_size(canvas).y / 720;
    Pen pen = {canvas, unit, canvas_size(canvas) / unit, scratch};
    begin_screen(canvas);
    const float top = draw_trouble(pen, session);
    draw_watches(pen, top);
    if (parts == OverlayParts::Lasting) return;

    if (session.shows_help) draw_help(pen, top);
    if (shows_timeline(session)) draw_timeline(pen, session);
    const float bottom = pen.size.y - (shows_timeline(session) ? 98 : margin);
    if (session.workshop.is_building) {
        draw_notice(pen, "Building", warning_color, bottom);
    } else if (const CookProgress cooking = session.workshop.cook_progress; cooking.done < cooking.total) {
        draw_notice(pen, format_text(scratch, "Cooking assets: %d of %d", cooking.done, cooking.total), warning_color,
                    bottom);
    } else if (!session.has_assets) {
        draw_notice(pen, "Cooking assets", warning_color, bottom);
    } else if (now_ns() < session.notice.until_ns) {
        draw_notice(pen, session.notice.text.c_str(), good_color, bottom);
    }
}

}  // namespace rondo
