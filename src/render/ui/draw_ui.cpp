#include "render/ui/draw_ui.h"

#include "render/canvas.h"
#include "render/ui/painter.h"

namespace rondo {
namespace {

Color multiply(Color a, Color b) {
    const auto product = [](uint8_t x, uint8_t y) { return static_cast<uint8_t>((x * y + 127) / 255); };
    return {product(a.r, b.r), product(a.g, b.g), product(a.b, b.b), product(a.a, b.a)};
}

Mood mood_of(const Painter& painter, const UiNode& node) {
    return {motion_in_frame(painter, node, node.hover), motion_in_frame(painter, node, node.press), node.is_disabled};
}

void paint_label(const Painter& painter, const UiNode& node, const UiLook& look) {
    const UiBox box = content_box(painter.tree, node);
    TextDesc text = label_text(painter.tree, node, label_of(painter.tree, node));
    const UiStyle& style = style_of(painter.tree, node);
    const Color color = multiply(look.text, node.color);
    if (node.wrap_width == 0) return paint_line_of_text(painter, box, node.text_align, text, style, color);
    text.position = {mix(box.low.x, box.high.x, node.text_align / 2.0f), center_of(box).y};
    text.anchor = static_cast<Anchor>(static_cast<int>(Anchor::Left) + node.text_align);
    text.wrap_width = node.wrap_width;
    paint_text(painter, text, style, color);
}

void paint_picture(const Painter& painter, const UiNode& node, Vec2 center, Vec2 size) {
    const Color color = fade(node.color, painter.opacity * (node.is_disabled ? 0.4f : 1));
    draw_sprite(painter.canvas,
                {.image = node.image, .center = center, .size = size, .color = color, .region = node.region});
}

/// A side that the game has not sized may have been stretched by a container, which must not distort it.
void paint_image(const Painter& painter, const UiNode& node) {
    const UiBox box = content_box(painter.tree, node);
    const Vec2 pixels = icon_size(painter.tree, node);
    Vec2 size = size_of(box);
    if (node.keeps_shape && pixels.x > 0 && pixels.y > 0) size = pixels * min(size.x / pixels.x, size.y / pixels.y);
    paint_picture(painter, node, center_of(box), size);
}

void paint_button(const Painter& painter, const UiNode& node, UiBox box, const UiLook& look) {
    const UiStyle& style = style_of(painter.tree, node);
    TextDesc text = label_text(painter.tree, node, label_of(painter.tree, node));
    if (node.text_align == 1) text.align = TextAlign::Center;
    const Vec2 icon = icon_size(painter.tree, node);
    if (node.image && !*text.text && node.text_align == 1 && icon.x > 0 && icon.y > 0) {
        // Alone, as in the slot of an inventory, it grows with its button.
        const Vec2 room = size_of(inset(box, min(style.padding.left, style.padding.top)));
        return paint_picture(painter, node, center_of(box), icon * max(min(room.x / icon.x, room.y / icon.y), 0.0f));
    }
    const float indent = icon.x + (icon.x > 0 && *text.text ? ui_icon_gap * theme_of(painter.tree, node).scale : 0);
    const float width = indent + measure_text(text).x;
    // A label that is too wide for the padding may use most of it.
    const UiBox padded = inset(box, style.padding);
    UiBox inside = padded;
    if (width > size_of(padded).x && node.text_align == 1)
        inside = inset(padded, {-0.8f * style.padding.left, 0, -0.8f * style.padding.right, 0});
    inside.low.x += max(size_of(inside).x - width, 0.0f) * node.text_align / 2;
    if (node.image) paint_picture(painter, node, {inside.low.x + icon.x / 2, center_of(inside).y}, icon);
    inside.low.x += indent;
    paint_line_of_text(painter, inside, 0, text, style, look.text);
}

void paint_setting(const Painter& painter, const UiNode& node, Mood mood, const UiLook& look) {
    UiBox box = content_box(painter.tree, node);
    box.high.x = control_box(painter.tree, node).low.x - theme_of(painter.tree, node).gap;
    const TextDesc text = label_text(painter.tree, node, label_of(painter.tree, node));
    paint_line_of_text(painter, box, 0, text, style_of(painter.tree, node), look.text);
    paint_control(painter, node, mood);
}

void paint_divider(const Painter& painter, const UiNode& node) {
    const UiTheme& theme = theme_of(painter.tree, node);
    UiBox line = node.box;
    along(line.low, node.axis) = along(center_of(node.box), node.axis) - theme.scale / 2;
    along(line.high, node.axis) = along(line.low, node.axis) + theme.scale;
    paint_fill(painter, line, theme.divider);
}

void paint_focus_ring(Painter painter, const UiNode& node) {
    painter.opacity *= motion_in_frame(painter, node, node.focus);
    if (painter.opacity <= 0) return;
    UiStyle ring = theme_of(painter.tree, node).focus_ring;
    const UiEdges out = ring.padding;
    const float radius = style_of(painter.tree, node).corner_radius;
    if (radius > 0) ring.corner_radius += radius + out.left;
    paint_box(painter, inset(node.box, {-out.left, -out.top, -out.right, -out.bottom}), ring, ring.normal);
}

void paint_content(const Painter& painter, const UiNode& node) {
    const UiStyle& style = style_of(painter.tree, node);
    const Mood mood = mood_of(painter, node);
    const UiLook look = look_of(style, is_scroll_area(node) ? Mood{.is_disabled = mood.is_disabled} : mood);
    const Vec2 sunk = {0, style.press_depth * mood.press};
    const UiBox box = {node.box.low + sunk, node.box.high + sunk};
    paint_box(painter, box, style, look);
    if (node.kind == UiKind::Label) paint_label(painter, node, look);
    if (node.kind == UiKind::Image) paint_image(painter, node);
    if (node.kind == UiKind::Divider) paint_divider(painter, node);
    if (node.kind == UiKind::Button) paint_button(painter, node, box, look);
    if (node.kind == UiKind::Progress || node.kind > UiKind::Button) paint_setting(painter, node, mood, look);
}

bool is_in_view(const UiNode& node) { return !is_empty(overlap(inset(node.box, -node.text_size), node.clip)); }

/// Rings come after all that they could lie under, but inside the same clip.
void paint_focus_rings(const Painter& painter, const UiNode& node) {
    paint_focus_ring(painter, node);
    if (is_scroll_area(node)) return;
    for (const UiNode& child : children_of(painter.tree, node)) paint_focus_rings(painter, child);
}

void paint_node(const Painter& painter, const UiNode& node) {
    if (is_in_view(node)) paint_content(painter, node);
    const bool scrolls = is_scroll_area(node) && node.first_child >= 0;
    if (scrolls) push_clip(painter, painter.tree.nodes[node.first_child].clip);
    for (const UiNode& child : children_of(painter.tree, node)) paint_node(painter, child);
    if (!scrolls) return;
    for (const UiNode& child : children_of(painter.tree, node)) paint_focus_rings(painter, child);
    pop_clip(painter.canvas);
    const UiStyle& thumb = theme_of(painter.tree, node).scroll_thumb;
    paint_box(painter, scroll_thumb(painter.tree, node), thumb, look_of(thumb, mood_of(painter, node)));
}

void paint_root(Painter painter, const UiNode& root) {
    if (root.kind == UiKind::Modal) {
        painter.opacity = motion_in_frame(painter, root, root.presence);
        const Color backdrop = theme_of(painter.tree, root).backdrop;
        if (backdrop.a > 0) paint_fill(painter, inset(root.clip, -1), backdrop);
    }
    paint_node(painter, root);
    paint_focus_rings(painter, root);
}

}  // namespace

void draw_ui(Canvas& canvas, const World& world) {
    const Ui& ui = ui_of(world);
    if (ui.state->counts.nodes == 0) return;
    return_to_screen(canvas);
    begin_screen(canvas);
    bool is_overlay = false;
    visit_roots(ui.shown, [&](const UiNode& root) {
        // The debug menu stays readable over a game of few pixels.
        if (root.layer >= debug_menu_layer && !is_overlay) begin_overlay(canvas);
        is_overlay = root.layer >= debug_menu_layer;
        paint_root({canvas, ui.shown, *ui.state, 1 / current_view(canvas).pixels_per_unit}, root);
    });
}

}  // namespace rondo
