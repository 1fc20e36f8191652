// The first half of layout, and what both halves ask of a plan.
#pragma once

#include "sim/ui/parts.h"
#include "sim/ui/state.h"

namespace rondo {

/// From the leaves up: what each node would like, and what it can bear. Heights need the widths to be settled.
void measure_nodes(Ui& ui, int axis);

inline float padding_before(const UiPlan& plan, int axis) { return axis ? plan.padding.top : plan.padding.left; }
inline float padding_along(const UiPlan& plan, int axis) {
    return padding_before(plan, axis) + (axis ? plan.padding.bottom : plan.padding.right);
}

inline bool is_list(const UiNode& node) { return node.kind == UiKind::Scroll && node.scroll.row_step > 0; }
inline bool scrolls_along(const UiNode& node, int axis) { return node.kind == UiKind::Scroll && node.axis == axis; }
inline float within(UiSize size, float length) { return max(min(length, size.most), size.least); }

/// Some of the bar lies over the padding.
inline float room_for_bar(const Ui& ui, const UiNode& node) {
    const UiPlan& plan = plan_of(ui, node);
    const float bar = plan.has_scroll_bar ? ui_scroll_bar_room * theme_of(ui.built, node).scale : 0;
    return bar - min(node.axis ? plan.padding.right : plan.padding.bottom, bar / 4);
}

}  // namespace rondo
