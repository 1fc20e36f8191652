// The parts of settings that show their values.
#include <rondo/draw_2d.h>
#include <string.h>

#include "render/ui/painter.h"

namespace rondo {
namespace {

constexpr int most_pips = 12;
constexpr float blink_seconds = 1.06f;

UiBox box_around(Vec2 center, Vec2 size) { return {center - size / 2, center + size / 2}; }

void paint_part(const Painter& painter, UiBox box, const UiStyle& style, Mood mood) {
    paint_box(painter, box, style, look_of(style, mood));
}

/// A whole number of pixels each way, or a knob would turn oval as it slides.
void paint_knob(const Painter& painter, const UiTheme& theme, Vec2 center, float size, Mood mood) {
    const float side = max(round_nearest(size / painter.pixel / 2), 1.0f) * 2 * painter.pixel;
    const Vec2 pixels = center / painter.pixel;
    const Vec2 snapped = Vec2{round_nearest(pixels.x), round_nearest(pixels.y)} * painter.pixel;
    paint_part(painter, box_around(snapped, {side, side}), theme.knob, mood);
}

/// An even number of pixels high about a whole one, so that a knob sits exactly in its middle.
UiBox centered_on_pixels(const Painter& painter, UiBox box) {
    const float middle = round_nearest(center_of(box).y / painter.pixel) * painter.pixel;
    const float half = max(round_nearest(size_of(box).y / 2 / painter.pixel), 1.0f) * painter.pixel;
    return {{box.low.x, middle - half}, {box.high.x, middle + half}};
}

void paint_toggle(const Painter& painter, const UiNode& node, Mood mood) {
    const UiTheme& theme = theme_of(painter.tree, node);
    const float on = motion_in_frame(painter, node, node.presence);
    const Vec2 size = {node.control_width, 26 * theme.scale};
    const UiBox track = centered_on_pixels(painter, box_around(center_of(control_box(painter.tree, node)), size));
    if (on < 1) paint_part(painter, track, theme.track, mood);
    UiLook lit = look_of(theme.bar, mood);
    lit.fill = fade(lit.fill, on);
    if (on > 0) paint_box(painter, track, theme.bar, lit);
    const Vec2 center = {mix(track.low.x + size.y / 2, track.high.x - size.y / 2, on), center_of(track).y};
    paint_knob(painter, theme, center, (ui_knob_size - 2 * mood.press) * theme.scale, mood);
}

void paint_track(const Painter& painter, const UiNode& node, Mood mood) {
    const UiTheme& theme = theme_of(painter.tree, node);
    const bool is_slider = node.kind == UiKind::Slider;
    const UiBox travel = centered_on_pixels(painter, track_box(painter.tree, node));
    const UiBox track = inset(travel, {is_slider ? (2 - ui_knob_size / 2) * theme.scale : 0, 0});
    const float end = mix(travel.low.x, travel.high.x, node.value);
    paint_part(painter, track, theme.track, mood);
    UiLook lit = look_of(theme.bar, mood);
    if (!is_slider && node.color.a > 0 && !mood.is_disabled) lit.fill = node.color;
    // A bar shorter than its round ends is cut from a longer one.
    const float shortest = min(track.low.x + 2 * size_of(track).y, track.high.x);
    if (end < shortest) push_clip(painter, {track.low, {end, track.high.y}});
    paint_box(painter, {track.low, {max(end, shortest), track.high.y}}, theme.bar, lit);
    if (end < shortest) pop_clip(painter.canvas);
    const float knob = (ui_knob_size - 2 + 2 * mood.hover + 2 * mood.press) * theme.scale;
    if (is_slider) paint_knob(painter, theme, {end, center_of(track).y}, knob, mood);

    TextDesc text = label_text(painter.tree, node, text_of(painter.tree, node));
    text.size = theme.track.text_size;
    paint_line_of_text(painter, control_box(painter.tree, node), 2, text, theme.track, look_of(theme.track, mood).text);
}

void paint_arrow(const Painter& painter, Vec2 center, float sign, float scale, Color color) {
    const Vec2 tip = center + Vec2{2.5f * sign, 0} * scale;
    for (float side = -1; side <= 1; side += 2) {
        draw_line(painter.canvas,
                  {.from = tip, .to = tip + Vec2{-5 * sign, 5 * side} * scale, .width = 2 * scale, .color = color});
    }
}

void paint_choice(const Painter& painter, const UiNode& node, Mood mood) {
    const UiTheme& theme = theme_of(painter.tree, node);
    const UiBox box = control_box(painter.tree, node);
    const UiLook look = look_of(theme.field, mood);
    const float room = ui_arrow_room * theme.scale;
    paint_box(painter, box, theme.field, look);
    // Opaque, as the two strokes of an arrow overlap.
    const Color arrow = mix(Color{look.fill.r, look.fill.g, look.fill.b}, Color{look.text.r, look.text.g, look.text.b},
                            look.text.a / 255.0f * (0.6f + 0.4f * mood.hover));
    const Color shown = fade(theme.field.image ? look.text : arrow, painter.opacity);
    paint_arrow(painter, {box.low.x + room / 2, center_of(box).y}, -1, theme.scale, shown);
    paint_arrow(painter, {box.high.x - room / 2, center_of(box).y}, 1, theme.scale, shown);

    const bool has_pips = node.count > 1 && node.count <= most_pips;
    const UiBox middle = inset(box, {room, 0, room, has_pips ? 4 * theme.scale : 0});
    paint_line_of_text(painter, middle, 1, field_text(theme, text_of(painter.tree, node)), theme.field, look.text);
    const float step =
        round_down(min(14 * theme.scale, size_of(middle).x / max(node.count, 1)) / painter.pixel) * painter.pixel;
    for (int i = 0; has_pips && i < node.count; ++i) {
        const Vec2 center = {center_of(box).x + (i - (node.count - 1) / 2.0f) * step, box.high.y - 5 * theme.scale};
        const Color lit = theme.bar.image ? look.text : look_of(theme.bar, mood).fill;
        paint_fill(painter, box_around(center, {step - 3 * theme.scale, 2 * theme.scale}),
                   i == node.index ? lit : fade(look.text, 0.18f));
    }
}

void paint_binding(const Painter& painter, const UiNode& node, Mood mood) {
    const UiTheme& theme = theme_of(painter.tree, node);
    const UiBox box = control_box(painter.tree, node);
    if (node.value > 0) mood.press = 1;
    const UiLook look = look_of(theme.field, mood);
    paint_box(painter, box, theme.field, look);
    const UiBox inside = field_text_box(painter.tree, node);
    const Color color = fade(look.text, node.shows_hint ? 0.6f : 1);
    paint_line_of_text(painter, inside, 1, field_text(theme, text_of(painter.tree, node)), theme.field, color);
    const Vec2 time_left = {size_of(inside).x * node.value, 2 * theme.scale};
    if (node.value > 0)
        paint_fill(painter, box_around({center_of(box).x, box.high.y - 4 * theme.scale}, time_left), theme.selection);
}

void paint_text_field(const Painter& painter, const UiNode& node, Mood mood) {
    const UiTheme& theme = theme_of(painter.tree, node);
    const UiEditing& editing = painter.state.editing;
    const UiBox box = control_box(painter.tree, node);
    if (node.shows_caret) mood.press = 1;
    const UiLook look = look_of(theme.field, mood);
    paint_box(painter, box, theme.field, look);

    const UiBox inside = field_text_box(painter.tree, node);
    TextDesc text = field_text(theme, text_of(painter.tree, node));
    const float height = line_height(text);
    text.position = {inside.low.x - (node.shows_caret ? editing.scroll : 0), center_of(box).y - height / 2};
    const int length = node.shows_hint ? 0 : static_cast<int>(strlen(text.text));
    const int caret = min(editing.caret, length);
    const int anchor = min(editing.anchor, length);
    push_clip(painter, inset(inside, {-2 * theme.scale, 0}));
    if (node.shows_caret && caret != anchor) {
        Scratch scratch;
        for (const auto& [top_left, size] : text_selection(scratch, text, min(caret, anchor), max(caret, anchor)))
            paint_fill(painter, {text.position + top_left, text.position + top_left + size}, theme.selection);
    }
    paint_text(painter, text, theme.field, fade(look.text, node.shows_hint ? 0.4f : 1));
    const float seconds = editing.seconds + painter.state.step_seconds * tick_fraction(painter.canvas);
    if (node.shows_caret && wrap(seconds, 0, blink_seconds) < 0.6f * blink_seconds) {
        const float x = text.position.x + (node.shows_hint ? 0 : text_caret(text, caret).x);
        paint_fill(painter, box_around({x, center_of(box).y}, {1.6f * theme.scale, height}), theme.caret);
    }
    pop_clip(painter.canvas);
}

}  // namespace

void paint_control(const Painter& painter, const UiNode& node, Mood mood) {
    switch (node.kind) {
        case UiKind::Toggle: return paint_toggle(painter, node, mood);
        case UiKind::Choice: return paint_choice(painter, node, mood);
        case UiKind::Binding: return paint_binding(painter, node, mood);
        case UiKind::TextField: return paint_text_field(painter, node, mood);
        default: return paint_track(painter, node, mood);
    }
}

}  // namespace rondo
