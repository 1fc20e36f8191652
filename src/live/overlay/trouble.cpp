#include "base/utf8.h"
#include "live/overlay/panels.h"

namespace rondo::overlay {
namespace {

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
    for (int column = 0; *next && column < static_cast<int>(width / cell); ++column) {
        const float x = (static_cast<float>(column) + 0.5f) * cell;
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

}  // namespace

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

}  // namespace rondo::overlay
