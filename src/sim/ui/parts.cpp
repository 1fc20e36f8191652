#include "sim/ui/parts.h"

namespace rondo {

static TextDesc styled_text(const UiTheme& theme, Font font, float size, const char* text) {
    TextDesc desc = {.text = text, .size = size, .font = font ? font : theme.font};
    for (int i = 0; i < max_fallback_fonts; ++i) desc.fallbacks[i] = theme.fallbacks[i];
    return desc;
}

TextDesc label_text(const UiTree& tree, const UiNode& node, const char* text) {
    return styled_text(theme_of(tree, node), style_of(tree, node).font, node.text_size, text);
}

TextDesc field_text(const UiTheme& theme, const char* text) {
    TextDesc desc = styled_text(theme, theme.field.font, theme.field.text_size, text);
    desc.ligatures = false;
    return desc;
}

float line_height(TextDesc desc) {
    desc.text = " ";
    return measure_text(desc).y;
}

float field_height(const UiTheme& theme) {
    const UiStyle& style = theme.field;
    return max(style.min_height, line_height(field_text(theme, "")) + style.padding.top + style.padding.bottom);
}

UiBox content_box(const UiTree& tree, const UiNode& node) { return inset(node.box, style_of(tree, node).padding); }

UiBox control_box(const UiTree& tree, const UiNode& node) {
    UiBox box = content_box(tree, node);
    if (*label_of(tree, node) || node.kind == UiKind::Toggle)
        box.low.x = max(box.low.x, box.high.x - node.control_width);
    return box;
}

float least_control_width(const UiTree& tree, const UiNode& node) {
    return min(node.control_width, theme_of(tree, node).control_width) / 2;
}

UiBox track_box(const UiTree& tree, const UiNode& node) {
    const UiTheme& theme = theme_of(tree, node);
    const UiBox control = control_box(tree, node);
    const bool is_slider = node.kind == UiKind::Slider;
    const float end = is_slider ? ui_knob_size / 2 * theme.scale : 0;
    const float thickness = is_slider                                       ? theme.track.min_height
                            : *label_of(tree, node) || node.value_width > 0 ? theme.bar.min_height
                                                                            : size_of(control).y;
    const float margin = (size_of(control).y - thickness) / 2;
    return inset(control, {end, margin, end + node.value_width, margin});
}

UiBox field_text_box(const UiTree& tree, const UiNode& node) {
    const UiEdges padding = theme_of(tree, node).field.padding;
    return inset(control_box(tree, node), {padding.left, 0, padding.right, 0});
}

Vec2 icon_size(const UiTree& tree, const UiNode& node) {
    if (!node.image) return {};
    const bool is_part = node.region.width > 0 && node.region.height > 0;
    const Vec2 pixels = is_part ? Vec2{static_cast<float>(node.region.width), static_cast<float>(node.region.height)}
                                : image_size(node.image);
    if (node.kind == UiKind::Image) return pixels;
    return Vec2{pixels.y > 0 ? pixels.x / pixels.y : 1, 1} * line_height(label_text(tree, node, ""));
}

UiBox scroll_view(const UiTree& tree, const UiNode& node) {
    const UiStyle& style = style_of(tree, node);
    if (!style.image) return inset(node.box, style.border_width);
    const auto side = [&](float UiEdges::*edge) {
        return min(style.slice.*edge * style.slice_scale, style.padding.*edge);
    };
    return inset(node.box, {side(&UiEdges::left), side(&UiEdges::top), side(&UiEdges::right), side(&UiEdges::bottom)});
}

UiBox scroll_bar(const UiTree& tree, const UiNode& node) {
    if (node.scroll.range <= 0) return {};
    UiBox bar = node.box;
    // A panel's corners are rounder than a list's, or are those of a picture.
    if (node.kind != UiKind::Scroll) {
        along(bar.low, node.axis) = along(content_box(tree, node).low, node.axis);
        along(bar.high, node.axis) = along(content_box(tree, node).high, node.axis);
    }
    along(bar.low, !node.axis) = along(bar.high, !node.axis) - ui_scroll_bar_room * theme_of(tree, node).scale;
    return bar;
}

UiBox scroll_thumb(const UiTree& tree, const UiNode& node) {
    if (node.scroll.range <= 0) return {};
    const float scale = theme_of(tree, node).scale;
    UiBox thumb = inset(scroll_bar(tree, node), 4 * scale);
    const float room = along(size_of(thumb), node.axis);
    const float length = min(max(room * room / (room + node.scroll.range), 28 * scale), room / 1.1f);
    along(thumb.low, node.axis) += (room - length) * node.scroll.offset / node.scroll.range;
    along(thumb.high, node.axis) = along(thumb.low, node.axis) + length;
    return thumb;
}

}  // namespace rondo
