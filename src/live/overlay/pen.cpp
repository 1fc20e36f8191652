#include "live/overlay/pen.h"

namespace rondo::overlay {

void fill(Pen& pen, Vec2 corner, Vec2 size, Color color, float radius, float outline) {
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

// Without ligatures, as code in a message must read as it was typed.
float width_of(const char* text, float size) {
    return measure_text({.text = text, .size = size, .ligatures = false}).x;
}

float write(Pen& pen, const char* text, Vec2 at, Color color, Anchor anchor, float size) {
    draw_text(pen.canvas, {.text = text,
                           .position = at * pen.unit,
                           .size = size * pen.unit,
                           .color = color,
                           .anchor = anchor,
                           .ligatures = false});
    return at.x + width_of(text, size);
}

const char* copy_of(Pen& pen, std::string_view text) {
    return format_text(pen.scratch, "%.*s", static_cast<int>(text.size()), text.data());
}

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

}  // namespace rondo::overlay
