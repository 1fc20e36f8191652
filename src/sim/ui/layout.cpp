#include "sim/ui/layout.h"

#include "sim/ui/parts.h"

namespace rondo {
namespace {

using Kind = UiSize::Kind;

float padding_before(const UiPlan& plan, int axis) { return axis ? plan.padding.top : plan.padding.left; }
float padding_along(const UiPlan& plan, int axis) {
    return padding_before(plan, axis) + (axis ? plan.padding.bottom : plan.padding.right);
}

bool is_list(const UiNode& node) { return node.kind == UiKind::Scroll && node.scroll.row_step > 0; }
bool scrolls_along(const UiNode& node, int axis) { return node.kind == UiKind::Scroll && node.axis == axis; }
float within(UiSize size, float length) { return max(min(length, size.most), size.least); }

void measure_container(Ui& ui, const UiNode& node, int axis) {
    UiPlan& plan = plan_of(ui, node);
    float wanted = 0;
    float least = 0;
    float gaps = -plan.gap;
    float widest_share = 0;
    float weights = 0;
    for (const UiNode& child : children_of(ui.built, node)) {
        const UiPlan& part = plan_of(ui, child);
        if (part.anchor.is_set) continue;
        if (node.axis != axis) {
            wanted = max(wanted, along(part.wanted, axis));
            least = max(least, along(part.least, axis));
            continue;
        }
        gaps += plan.gap;
        least += along(part.least, axis);
        if (const UiSize size = part.sizes[axis]; size.kind == Kind::Fill && size.amount > 0) {
            // Enough that each one's share holds its content.
            widest_share = max(widest_share, along(part.wanted, axis) / size.amount);
            weights += size.amount;
        } else {
            wanted += along(part.wanted, axis);
        }
    }
    wanted += widest_share * weights;
    const float around = max(gaps, 0.0f) + padding_along(plan, axis);
    along(plan.wanted, axis) = max(wanted + around, axis ? style_of(ui.built, node).min_height : 0);
    along(plan.least, axis) = least + around;
}

/// The bar's room is there whether or not it shows, since that is known only once the text has wrapped.
void measure_scroll(Ui& ui, const UiNode& node, int axis) {
    UiPlan& plan = plan_of(ui, node);
    const UiTheme& theme = theme_of(ui.built, node);
    float& wanted = along(plan.wanted, axis);
    float& least = along(plan.least, axis);
    if (is_list(node)) {
        // Only some rows are made, so their widths would change the list's as it scrolls.
        const float rows = max(node.count * node.scroll.row_step - plan.gap, 0.0f);
        wanted = padding_along(plan, axis) + (axis ? rows : theme.control_width);
        least = min(least, wanted);
    }
    if (node.axis == axis) {
        least = min(wanted, 80 * theme.scale);
    } else {
        wanted += ui_scroll_bar_room * theme.scale;
        least += ui_scroll_bar_room * theme.scale;
    }
}

void measure_wrapped_height(Ui& ui, UiNode& node) {
    UiPlan& plan = plan_of(ui, node);
    const float width = plan.size.x - padding_along(plan, 0);
    if (node.kind == UiKind::Image) {
        const Vec2 pixels = icon_size(ui.built, node);
        const bool follows_width = plan.sizes[0].kind != Kind::Automatic && pixels.x > 0;
        if (follows_width) plan.least.y = plan.wanted.y = width * pixels.y / pixels.x + padding_along(plan, 1);
        return;
    }
    TextDesc text = label_text(ui.built, node, label_of(ui.built, node));
    if (measure_text(text).x <= width + 0.01f) return;
    node.wrap_width = text.wrap_width = max(width, 1.0f);
    plan.least.y = plan.wanted.y = measure_text(text).y + padding_along(plan, 1);
}

/// From the leaves up: what each node would like, and what it can bear.
void measure(Ui& ui, int axis) {
    for (int i = ui.built.counts->nodes - 1; i >= 0; --i) {
        UiNode& node = ui.built.nodes[i];
        UiPlan& plan = ui.plans[i];
        if (node.kind <= UiKind::Scroll) measure_container(ui, node, axis);
        if (node.kind == UiKind::Scroll) measure_scroll(ui, node, axis);
        if (axis == 1 && (node.kind == UiKind::Label || node.kind == UiKind::Image)) measure_wrapped_height(ui, node);
        if (scrolls_along(node, axis)) plan.extent = along(plan.wanted, axis);

        const UiSize size = plan.sizes[axis];
        float& wanted = along(plan.wanted, axis);
        float& least = along(plan.least, axis);
        wanted = size.kind == Kind::Units ? size.amount : within(size, wanted);
        least = size.kind == Kind::Units ? size.amount : min(within(size, least), wanted);
    }
}

/// For a node that has `room` to itself.
float size_alone(const UiPlan& plan, int axis, float room, bool is_stretched) {
    const UiSize size = plan.sizes[axis];
    if (size.kind == Kind::Fraction) return within(size, size.amount * room);
    if (size.kind == Kind::Fill || (size.kind == Kind::Automatic && is_stretched)) return room;
    return max(min(along(plan.wanted, axis), room), along(plan.least, axis));
}

UiAlign alignment_in(const UiNode& node, const UiPlan& plan) {
    return plan.align != UiAlign::Automatic ? plan.align : node.axis ? UiAlign::Stretch : UiAlign::Center;
}

/// Hands out `room` among children that follow each other. Returns what is left, which is negative if they overflow.
float share_room(Ui& ui, const UiNode& node, int axis, float room) {
    const float gap = plan_of(ui, node).gap;
    float left = room + gap;
    float weights = 0;
    float slack = 0;
    for (const UiNode& child : children_of(ui.built, node)) {
        UiPlan& part = plan_of(ui, child);
        if (part.anchor.is_set) continue;
        const UiSize size = part.sizes[axis];
        float& length = along(part.size, axis) = along(part.wanted, axis);
        if (size.kind == Kind::Fraction) along(part.least, axis) = length = within(size, size.amount * room);
        if (size.kind == Kind::Fill && !scrolls_along(node, axis)) length = along(part.least, axis);
        if (size.kind == Kind::Fill) weights += size.amount;
        slack += length - along(part.least, axis);
        left -= length + gap;
    }

    if (left < 0) {
        const float squeeze = slack > 0 && !scrolls_along(node, axis) ? min(-left / slack, 1.0f) : 0;
        for (const UiNode& child : children_of(ui.built, node)) {
            UiPlan& part = plan_of(ui, child);
            if (!part.anchor.is_set)
                along(part.size, axis) -= (along(part.size, axis) - along(part.least, axis)) * squeeze;
        }
        return left + slack * squeeze;
    }
    if (weights == 0) return left;

    // Shares are by weight alone, but for those whose content needs more, which keep what they have.
    const auto each_filling = [&](auto visit) {
        for (const UiNode& child : children_of(ui.built, node)) {
            UiPlan& part = plan_of(ui, child);
            if (!part.anchor.is_set && part.sizes[axis].kind == Kind::Fill)
                visit(along(part.size, axis), part.sizes[axis].amount);
        }
    };
    float share = UiSize::unlimited;
    for (float before = 0; share != before;) {
        before = share;
        float pool = left;
        weights = 0;
        each_filling([&](float length, float weight) {
            if (length <= before * weight) pool += length, weights += weight;
        });
        if (weights > 0) share = min(pool / weights, before);
    }
    each_filling([&](float& length, float weight) { length = max(length, share * weight); });
    return 0;
}

float halves_of(UiAlign align) { return align == UiAlign::Center ? 0.5f : align == UiAlign::End ? 1.0f : 0.0f; }

void place(UiNode& node, const UiPlan& plan, int axis, float start) {
    along(node.box.low, axis) = start + along(plan.offset, axis);
    along(node.box.high, axis) = along(node.box.low, axis) + along(plan.size, axis);
}

void place_by_anchor(UiNode& node, UiPlan& plan, int axis, float start, float room) {
    const int point = static_cast<int>(plan.anchor.point);
    along(plan.size, axis) = size_alone(plan, axis, room, false);
    place(node, plan, axis, start + (room - along(plan.size, axis)) * (axis ? point / 3 : point % 3) / 2);
}

void limit_scrolling(UiScrolling& scroll, float overflow) {
    scroll.range = overflow > 0.01f ? overflow : 0;
    scroll.offset = clamp(scroll.offset, 0.0f, scroll.range);
    scroll.target = clamp(scroll.target, 0.0f, scroll.range);
}

void place_in_turn(Ui& ui, UiNode& node, int axis, float start, float room) {
    const UiPlan& plan = plan_of(ui, node);
    float left = share_room(ui, node, axis, room);
    if (node.kind == UiKind::Scroll) {
        limit_scrolling(node.scroll, is_list(node) ? plan.extent - along(plan.size, axis) : -left);
        start -= node.scroll.offset;
    }
    left = max(left, 0.0f);
    int count = 0;
    for (const UiNode& child : children_of(ui.built, node)) count += !plan_of(ui, child).anchor.is_set;
    const float gap = plan.gap + (plan.justify == UiAlign::Stretch && count > 1 ? left / (count - 1) : 0);
    float next = start + left * halves_of(plan.justify);
    for (UiNode& child : children_of(ui.built, node)) {
        const UiPlan& part = plan_of(ui, child);
        if (part.anchor.is_set) continue;
        place(child, part, axis, is_list(node) ? start + child.index * node.scroll.row_step : next);
        next += along(part.size, axis) + gap;
    }
}

void arrange_children(Ui& ui, UiNode& node, int axis) {
    const UiPlan& plan = plan_of(ui, node);
    const float start = along(node.box.low, axis) + padding_before(plan, axis);
    float room = max(along(plan.size, axis) - padding_along(plan, axis), 0.0f);
    if (node.axis == axis) {
        place_in_turn(ui, node, axis, start, room);
    } else if (node.kind == UiKind::Scroll) {
        const float bar = ui_scroll_bar_room * theme_of(ui.built, node).scale;
        room = max(room - bar + min(axis ? plan.padding.bottom : plan.padding.right, bar / 4), 0.0f);
    }
    const UiAlign align = alignment_in(node, plan);
    for (UiNode& child : children_of(ui.built, node)) {
        UiPlan& part = plan_of(ui, child);
        if (part.anchor.is_set) {
            place_by_anchor(child, part, axis, start, room);
        } else if (node.axis != axis) {
            along(part.size, axis) = size_alone(part, axis, room, align == UiAlign::Stretch);
            place(child, part, axis, start + (room - along(part.size, axis)) * halves_of(align));
        }
    }
}

/// From the roots down.
void arrange(Ui& ui, int axis, Vec2 canvas) {
    for (UiNode& node : ui.built) {
        if (node.parent < 0) place_by_anchor(node, plan_of(ui, node), axis, 0, along(canvas, axis));
        if (node.kind <= UiKind::Scroll) arrange_children(ui, node, axis);
    }
}

void finish_node(Ui& ui, UiNode& node, Vec2 canvas) {
    const UiNode* parent = parent_of(ui.built, node);
    node.clip = parent ? parent->clip : UiBox{{}, canvas};
    if (parent && parent->kind == UiKind::Scroll)
        node.clip = overlap(node.clip, inset(parent->box, style_of(ui.built, *parent).border_width));
    // A setting that is squeezed gives up its control's width before its label's.
    if (node.control_width > 0 && node.kind != UiKind::Toggle && *label_of(ui.built, node)) {
        const float label = measure_text(label_text(ui.built, node, label_of(ui.built, node))).x;
        const float room = size_of(content_box(ui.built, node)).x - label - theme_of(ui.built, node).gap;
        node.control_width = clamp(room, node.control_width / 2, node.control_width);
    }
}

/// Keys and pads reach a scroll area through what it holds. One that holds only text takes the focus itself.
void make_text_scrollable(Ui& ui) {
    for (int i = ui.built.counts->nodes - 1; i >= 0; --i) {
        UiNode& node = ui.built.nodes[i];
        if (node.scroll.range > 0 && !ui.plans[i].has_focusable)
            node.is_focusable = !node.is_disabled && !node.is_pointer_only;
        if (node.parent >= 0) ui.plans[node.parent].has_focusable |= node.is_focusable || ui.plans[i].has_focusable;
    }
}

}  // namespace

void lay_out(Ui& ui, Vec2 canvas) {
    for (int axis = 0; axis < 2; ++axis) {
        measure(ui, axis);
        arrange(ui, axis, canvas);
    }
    for (UiNode& node : ui.built) finish_node(ui, node, canvas);
    make_text_scrollable(ui);
}

}  // namespace rondo
