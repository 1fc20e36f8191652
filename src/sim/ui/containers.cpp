// Rows, columns, panels, modals, scroll areas and lists.
#include "sim/ui/building.h"
#include "sim/ui/checking.h"
#include "sim/ui/scrolling.h"

namespace rondo {
namespace {

using detail::UiBoxKind;

void raise_modal(Ui& ui, UiNode& node) {
    const UiNode* open = node_at(ui.built, ui.open);
    const bool is_debug = open && open->layer >= debug_menu_layer;
    node.layer = ++ui.modal_count + (is_debug ? debug_menu_layer : 0);
    node.presence.target = 1;
    // One that takes another's place is the next page of the same menu, so the backdrop must not blink.
    for (const UiNode& seen : ui.shown) {
        if (node.is_new && seen.kind == UiKind::Modal && seen.layer == node.layer) node.presence = seen.presence;
    }
    UiPlan& plan = plan_of(ui, node);
    if (!plan.anchor.is_set) plan.anchor = Anchor::Center;
}

bool is_list_row(const Ui& ui, int index) {
    const UiNode* node = node_at(ui.built, index);
    return node && node->is_list_row;
}

/// The row of this list that has the focus or is about to, or -1.
int find_focused_row(const Ui& ui, const UiNode& list) {
    if (ui.signals.paged_list == list.key) return ui.signals.paged_row;
    const UiFocus& focus = ui.state->focus;
    // A row from which a modal was opened is kept too, so that the focus can return.
    for (int i = focus.trail_count; i >= 0; --i) {
        const UiNode* node = find_node(ui.shown, i == focus.trail_count ? focus.key : focus.trail[i]);
        for (; node && node->parent >= 0; node = parent_of(ui.shown, *node)) {
            if (parent_of(ui.shown, *node)->key == list.key) return node->index;
        }
    }
    return -1;
}

/// The rows to make are those that could show, whatever height the list gets, and those around the focus.
int row_after(const Ui& ui, const UiNode& list, int row) {
    const UiPlan& plan = plan_of(ui, list);
    const UiSize height = plan.sizes[1];
    const float view = min(canvas_size(*ui.input).y, height.kind == UiSize::Kind::Units ? height.amount : height.most);
    const float step = list.scroll.row_step;
    // Layout may pull the offset back, if the list has grown taller or lost rows.
    const float top = min(list.scroll.offset, list.count * step - view);
    const auto row_at = [&](float y) { return static_cast<int>(clamp(double{y} / step, 0.0, list.count - 1.0)); };

    int next = list.count;
    const auto consider = [&](int first, int last) {
        if (row < last) next = min(next, max(row + 1, first));
    };
    consider(row_at(top) - 1, row_at(list.scroll.offset + view) + 1);
    if (plan.focused_row >= 0) consider(plan.focused_row - 1, plan.focused_row + 1);
    return next < list.count ? next : -1;
}

}  // namespace

int detail::open_ui_box(World& world, UiBoxKind kind, const char* label, const UiBoxDesc& desc) {
    Ui& ui = building_ui(world);
    const bool has_title = kind == UiBoxKind::Panel || kind == UiBoxKind::Modal;
    static constexpr UiKind kinds[] = {UiKind::Box, UiKind::Box, UiKind::Panel, UiKind::Modal, UiKind::Scroll};
    UiNode& node = add_node(ui, {common_fields(desc), kinds[static_cast<int>(kind)], label,
                                 has_title ? &UiTheme::panel : nullptr, desc.theme});
    node.axis = kind == UiBoxKind::Row || desc.horizontal ? 0 : 1;
    node.is_pointer_only |= desc.pointer_only;
    if (kind == UiBoxKind::Modal) raise_modal(ui, node);

    const UiTheme& theme = theme_of(ui.built, node);
    UiPlan& plan = plan_of(ui, node);
    // A scroll area clips, so it leaves room for the focus ring.
    if (kind == UiBoxKind::Scroll && !desc.style) plan.padding = theme.focus_ring.padding;
    if (desc.padding.left >= 0) plan.padding = checked(desc.padding);
    plan.gap = desc.gap >= 0 ? checked(desc.gap) : theme.gap;
    plan.align = desc.align;
    plan.justify = desc.justify;
    open_node(ui, node);
    if (has_title && *label_of(ui.built, node)) ui_heading(world, label, {.align = UiAlign::Center});
    return index_of(ui.built, node);
}

void detail::close_ui_box(World& world, int box) {
    Ui& ui = building_ui(world);
    // A loop over a list may have been left early.
    if (is_list_row(ui, ui.open) && ui.built.nodes[ui.open].parent == box) ui.open = box;
    if (ui.open != box) panic("a UiScope ended before one that began inside it; keep each in a local variable");
    ui.open = ui.plans[box].outer;
}

int detail::open_ui_list(World& world, const char* name, int count, const UiListDesc& desc) {
    Ui& ui = building_ui(world);
    UiNode& list = add_node(ui, {common_fields(desc), UiKind::Scroll, name, &UiTheme::list});
    const UiTheme& theme = theme_of(ui.built, list);
    UiPlan& plan = plan_of(ui, list);
    list.count = max(count, 0);
    plan.gap = 2 * theme.scale;
    const float row_height = checked(desc.row_height);
    list.scroll.row_step = max(row_height > 0 ? row_height : theme.item.min_height, 1.0f) + plan.gap;
    plan.focused_row = min(find_focused_row(ui, list), list.count - 1);
    if (desc.scroll_to >= 0 && desc.scroll_to < count) scroll_to_row(ui, list, desc.scroll_to);
    open_node(ui, list);
    return index_of(ui.built, list);
}

int detail::next_ui_row(World& world, int list, int row) {
    Ui& ui = building_ui(world);
    if (is_list_row(ui, ui.open) && ui.built.nodes[ui.open].parent == list) ui.open = list;
    if (ui.open != list) panic("a UiScope outlived its row of a ui_list; keep it in a variable inside the loop");
    const UiNode& owner = ui.built.nodes[list];
    const int next = row_after(ui, owner, row);
    if (next < 0) return -1;
    UiNode& node = add_node(ui, {{.key = next, .height = owner.scroll.row_step - ui.plans[list].gap}});
    node.axis = 0;
    node.is_list_row = true;
    node.index = next;
    plan_of(ui, node).gap = theme_of(ui.built, node).gap;
    open_node(ui, node);
    return next;
}

void ui_space(World& world, UiSize size) {
    Ui& ui = building_ui(world);
    const bool is_in_row = ui.open >= 0 && ui.built.nodes[ui.open].axis == 0;
    add_node(ui, {is_in_row ? UiWidgetDesc{.width = size} : UiWidgetDesc{.height = size}});
}

void ui_divider(World& world) {
    Ui& ui = building_ui(world);
    const int axis = ui.open >= 0 ? ui.built.nodes[ui.open].axis : 1;
    UiNode& node = add_node(ui, {.kind = UiKind::Divider});
    node.axis = static_cast<uint8_t>(axis);
    plan_of(ui, node).sizes[axis] = 9 * theme_of(ui.built, node).scale;
    plan_of(ui, node).sizes[!axis] = ui_fill();
}

}  // namespace rondo
