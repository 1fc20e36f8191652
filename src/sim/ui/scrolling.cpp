#include "sim/ui/scrolling.h"

namespace rondo {

// Each is the time in which the rest of the way shrinks by a factor of e.
static constexpr float glide_seconds = 0.05f;
static constexpr float fling_seconds = 0.35f;

bool scroll_by(UiNode& node, float distance) {
    UiScrolling& scroll = node.scroll;
    const float before = scroll.target;
    scroll.target = clamp(scroll.target + distance, 0.0f, scroll.range);
    scroll.velocity = 0;
    return scroll.target != before;
}

void jump_to(UiScrolling& scroll, float offset) { scroll.offset = scroll.target = clamp(offset, 0.0f, scroll.range); }

void reveal(const UiTree& tree, const UiNode& node) {
    UiBox box = node.box;
    for (UiNode* area = scroll_around(tree, node); area; area = scroll_around(tree, *area)) {
        const int axis = area->axis;
        UiScrolling& scroll = area->scroll;
        const float low = along(box.low - area->box.low, axis) + scroll.offset;
        const float high = along(box.high - area->box.high, axis) + scroll.offset;
        // A glimpse of the neighbour tells that there is more.
        const float margin = clamp((low - high) / 2, 0.0f, 20 * theme_of(tree, *area).scale);
        scroll_by(*area, min(max(scroll.target, high + margin), low - margin) - scroll.target);
        along(box.low, axis) -= scroll.target - scroll.offset;
        along(box.high, axis) -= scroll.target - scroll.offset;
    }
}

void scroll_to_row(const Ui& ui, UiNode& list, int row) {
    const UiNode* seen = find_node(ui.shown, list.key);
    const UiPlan& plan = plan_of(ui, list);
    const float top = row * list.scroll.row_step;
    const float view = seen ? size_of(seen->box).y - plan.padding.top - plan.padding.bottom : 0;
    list.scroll.target = min(max(list.scroll.target, top + list.scroll.row_step - plan.gap - view), top);
    list.scroll.velocity = 0;
    if (!seen) list.scroll.offset = list.scroll.target;
}

void step_scrolling(Ui& ui) {
    const float seconds = ui.state->step_seconds;
    const UiPointer& pointer = ui.state->pointer;
    for (UiNode& node : ui.shown) {
        UiScrolling& scroll = node.scroll;
        if (!is_scroll_area(node) || (pointer.grip == UiGrip::Content && pointer.held == node.key)) continue;
        if (scroll.velocity != 0) {
            const float kept = exponential(-seconds / fling_seconds);
            jump_to(scroll, scroll.offset + scroll.velocity * fling_seconds * (1 - kept));
            scroll.velocity *= kept;
            const bool is_at_end = scroll.offset <= 0 || scroll.offset >= scroll.range;
            if (is_at_end || absolute(scroll.velocity) < 12 * theme_of(ui.shown, node).scale) scroll.velocity = 0;
        } else if (scroll.offset != scroll.target) {
            const float next = scroll.target + (scroll.offset - scroll.target) * exponential(-seconds / glide_seconds);
            scroll.offset = absolute(next - scroll.target) < 0.25f || next == scroll.offset ? scroll.target : next;
        }
    }
}

}  // namespace rondo
