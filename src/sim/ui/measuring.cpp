#include "sim/ui/measuring.h"

namespace rondo {
namespace {

using Kind = UiSize::Kind;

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
        wanted += room_for_bar(ui, node);
        least += room_for_bar(ui, node);
    }
}

/// The rows of a list do not grow, so text that wrapped beyond its own would run into the next.
float most_text_height(const Ui& ui, const UiNode& node) {
    const UiNode* row = parent_of(ui.built, node);
    while (row && !row->is_list_row && row->kind != UiKind::Scroll) row = parent_of(ui.built, *row);
    return row && row->is_list_row ? plan_of(ui, *row).sizes[1].amount : UiSize::unlimited;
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
    text.wrap_width = measure_text(text).x > width + 0.01f ? max(width, 1.0f) : 0;
    if (text.wrap_width > 0 && measure_text(text).y > most_text_height(ui, node)) text.wrap_width = 0;
    node.wrap_width = text.wrap_width;
    plan.least.y = plan.wanted.y =
        max(measure_text(text).y + padding_along(plan, 1), style_of(ui.built, node).min_height);
}

}  // namespace

void measure_nodes(Ui& ui, int axis) {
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

}  // namespace rondo
