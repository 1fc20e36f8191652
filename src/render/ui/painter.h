// Boxes and text in a style.
#pragma once

#include "sim/ui/parts.h"
#include "sim/ui/state.h"

namespace rondo {

struct Painter {
    Canvas& canvas;
    const UiTree& tree;
    const UiState& state;
    float pixel = 1;    ///< In canvas units.
    float opacity = 1;  ///< Of a modal that is appearing.
};

/// How far a node is into each of its states, in this frame.
struct Mood {
    float hover = 0;
    float press = 0;
    bool is_disabled = false;
};

/// Where a motion is between two ticks. It keeps to real time when they are far apart.
float motion_in_frame(const Painter& painter, const UiNode& node, UiMotion motion);

UiLook look_of(const UiStyle& style, Mood mood);

/// Its edges land on whole pixels, like those of a clip, so that borders are crisp at any scale.
void paint_box(const Painter& painter, UiBox box, const UiStyle& style, const UiLook& look);
void paint_fill(const Painter& painter, UiBox box, Color color);

void paint_text(const Painter& painter, TextDesc text, const UiStyle& style, Color color);

/// At the height of the middle of `box`, and `halves` of the way across it. One that does not fit ends in an ellipsis.
void paint_line_of_text(const Painter& painter, UiBox box, int halves, TextDesc text, const UiStyle& style,
                        Color color);

void push_clip(const Painter& painter, UiBox box);

/// The right part of a setting, or a progress bar. It is in controls.cpp.
void paint_control(const Painter& painter, const UiNode& node, Mood mood);

}  // namespace rondo
