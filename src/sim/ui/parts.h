// Where the parts of a widget are. Input and drawing both ask here, so that they cannot disagree.
#pragma once

#include <rondo/text.h>

#include "sim/ui/tree.h"

namespace rondo {

// At a theme's scale of 1.
inline constexpr float ui_knob_size = 20;
inline constexpr float ui_scroll_bar_room = 14;
inline constexpr float ui_arrow_room = 32;
inline constexpr float ui_icon_gap = 8;

inline constexpr UiStyle UiTheme::*ui_roles[] = {
    &UiTheme::label,         &UiTheme::heading, &UiTheme::button, &UiTheme::primary_button, &UiTheme::item,
    &UiTheme::selected_item, &UiTheme::setting, &UiTheme::panel,  &UiTheme::list,           &UiTheme::field,
    &UiTheme::track,         &UiTheme::bar,     &UiTheme::knob,   &UiTheme::scroll_thumb,   &UiTheme::focus_ring};

/// The font and size of a node's label.
TextDesc label_text(const UiTree& tree, const UiNode& node, const char* text);
/// Those of what a field, a choice or a binding shows. It has no ligatures, so `->` stays as it was typed.
TextDesc field_text(const UiTheme& theme, const char* text);

float line_height(TextDesc desc);
float field_height(const UiTheme& theme);

/// Inside the style's padding.
UiBox content_box(const UiTree& tree, const UiNode& node);

/// The right part of a setting, or all of it if it has no label.
UiBox control_box(const UiTree& tree, const UiNode& node);

/// To which layout may narrow that.
float least_control_width(const UiTree& tree, const UiNode& node);

/// Of a slider or a progress bar. That of a slider spans the centres of its knob.
UiBox track_box(const UiTree& tree, const UiNode& node);

/// Where a text field's text shows.
UiBox field_text_box(const UiTree& tree, const UiNode& node);

Vec2 icon_size(const UiTree& tree, const UiNode& node);

/// Where the content of a scroll area shows: inside its border.
UiBox scroll_view(const UiTree& tree, const UiNode& node);

/// Empty when there is nothing to scroll.
UiBox scroll_bar(const UiTree& tree, const UiNode& node);
UiBox scroll_thumb(const UiTree& tree, const UiNode& node);

}  // namespace rondo
