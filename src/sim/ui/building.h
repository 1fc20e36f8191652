// Adding nodes to the tree of the current tick.
#pragma once

#include "sim/ui/state.h"

namespace rondo {

/// What the descriptors of all widgets have, and what kind of node one makes.
struct UiNodeDesc {
    UiWidgetDesc common = {};
    UiKind kind = UiKind::Box;
    const char* label = "";
    UiStyle UiTheme::*role = nullptr;  ///< Null for a box that does not show.
    const UiTheme* theme = nullptr;
};

template <class Desc>
UiWidgetDesc common_fields(const Desc& desc) {
    return {desc.key, desc.anchor, desc.offset, desc.width, desc.height, desc.disabled, desc.style};
}

/// Panics outside a tick.
Ui& building_ui(World& world);

/// Adds to the open container. A node that the last tick had too goes on with its motions and its scrolling.
UiNode& add_node(Ui& ui, UiNodeDesc desc);

/// Returns its offset.
int add_text(Ui& ui, const char* text);

/// Gives a widget the size that `content` needs with its style's padding.
void want_content(Ui& ui, const UiNode& node, Vec2 content);

/// Lets layout narrow a widget whose one line of text is very long.
void allow_cutting(Ui& ui, const UiNode& node, float text_width);

/// A row with a label at its left and room for a control at its right.
UiNode& add_setting(Ui& ui, UiKind kind, const char* label, const UiWidgetDesc& common);
void want_control(Ui& ui, UiNode& node, Vec2 control);

void open_node(Ui& ui, UiNode& node);

inline bool is_activated(const Ui& ui, const UiNode& node) {
    return ui.signals.activated == node.key && !node.is_disabled;
}

/// -1 or 1 when left or right is pressed on it.
inline int step_of(const Ui& ui, const UiNode& node) {
    return ui.signals.stepped == node.key && !node.is_disabled ? ui.signals.step : 0;
}

/// The node as the player saw it, if the pointer is dragging it.
inline const UiNode* dragged_node(const Ui& ui, const UiNode& node) {
    return ui.signals.dragged == node.key && !node.is_disabled ? find_node(ui.shown, node.key) : nullptr;
}

}  // namespace rondo
