#include "sim/ui/layout.h"

#include "sim/ui/measuring.h"

namespace rondo {
namespace {

using Kind = UiSize::Kind;

bool is_panel(const UiNode& node) { return node.kind == UiKind::Panel || node.kind == UiKind::Modal; }

/// One without a key could not remember how far.
bool may_scroll(const UiNode& node) { return node.kind == UiKind::Scroll || (is_panel(node) && node.key); }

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

float slack_of(const UiPlan& plan, int axis) {
    return plan.sizes[axis].kind == Kind::Fraction ? 0 : along(plan.size, axis) - along(plan.least, axis);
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
        if (size.kind == Kind::Fraction) length = within(size, size.amount * room);
        if (size.kind == Kind::Fill && !scrolls_along(node, axis)) length = along(part.least, axis);
        if (size.kind == Kind::Fill) weights += size.amount;
        slack += slack_of(part, axis);
        left -= length + gap;
    }

    if (left < 0) {
        const float squeeze = slack > 0 && !scrolls_along(node, axis) ? min(-left / slack, 1.0f) : 0;
        for (const UiNode& child : children_of(ui.built, node)) {
            UiPlan& part = plan_of(ui, child);
            if (!part.anchor.is_set) along(part.size, axis) -= slack_of(part, axis) * squeeze;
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
    // What does not fit the canvas could not be reached. So a panel narrows its widgets, and scrolls if it can.
    const UiSize size = plan.sizes[axis];
    const bool can_shrink = axis == node.axis ? may_scroll(node) : axis == 0 && is_panel(node);
    if (node.parent < 0 && can_shrink && size.kind != Kind::Units && size.kind != Kind::Fraction)
        along(plan.size, axis) = min(along(plan.size, axis), max(room, size.least));
    place(node, plan, axis, start + (room - along(plan.size, axis)) * (axis ? point / 3 : point % 3) / 2);
}

float overflow_of(const UiNode& node, const UiPlan& plan, float left) {
    if (is_list(node)) return plan.extent - along(plan.size, node.axis);
    // A panel gives up the padding at its end before it starts to scroll.
    const float spare = padding_along(plan, node.axis) - padding_before(plan, node.axis);
    return is_panel(node) && -left <= spare ? 0 : -left;
}

void limit_scrolling(UiScrolling& scroll, float overflow, bool follows_end) {
    const float range = overflow > 0.01f ? overflow : 0;
    if (follows_end && range != scroll.range && scroll.target >= scroll.range) scroll.offset = scroll.target = range;
    scroll.range = range;
    scroll.offset = clamp(scroll.offset, 0.0f, scroll.range);
    scroll.target = clamp(scroll.target, 0.0f, scroll.range);
}

void place_in_turn(Ui& ui, UiNode& node, int axis, float start, float room) {
    const UiPlan& plan = plan_of(ui, node);
    float left = share_room(ui, node, axis, room);
    if (may_scroll(node)) {
        limit_scrolling(node.scroll, overflow_of(node, plan, left), plan.justify == UiAlign::End);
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
        room = max(room - room_for_bar(ui, node), 0.0f);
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

void measure_and_arrange(Ui& ui, Vec2 canvas) {
    for (int axis = 0; axis < 2; ++axis) {
        measure_nodes(ui, axis);
        arrange(ui, axis, canvas);
    }
}

/// Returns whether any bar came or went.
bool plan_scroll_bars(Ui& ui) {
    bool has_changed = false;
    for (const UiNode& node : ui.built) {
        bool& has_bar = plan_of(ui, node).has_scroll_bar;
        has_changed |= has_bar != (node.scroll.range > 0);
        has_bar = node.scroll.range > 0;
    }
    return has_changed;
}

void finish_node(Ui& ui, UiNode& node, Vec2 canvas) {
    const UiNode* parent = parent_of(ui.built, node);
    node.clip = parent ? parent->clip : UiBox{{}, canvas};
    if (parent && is_scroll_area(*parent)) node.clip = overlap(node.clip, scroll_view(ui.built, *parent));
    // A setting that is squeezed gives up its control's width before its label's.
    if (node.control_width > 0 && node.kind != UiKind::Toggle && *label_of(ui.built, node)) {
        const float label = measure_text(label_text(ui.built, node, label_of(ui.built, node))).x;
        const float room = size_of(content_box(ui.built, node)).x - label - theme_of(ui.built, node).gap;
        node.control_width = clamp(room, least_control_width(ui.built, node), node.control_width);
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
    // A scroll bar takes room, but whether it is needed is known only afterwards. The last tick is the first guess.
    plan_scroll_bars(ui);
    measure_and_arrange(ui, canvas);
    if (plan_scroll_bars(ui)) measure_and_arrange(ui, canvas);
    for (UiNode& node : ui.built) finish_node(ui, node, canvas);
    make_text_scrollable(ui);
}

}  // namespace rondo
