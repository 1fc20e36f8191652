// The text field.
#pragma once

#include "sim/ui/editing.h"

namespace rondo {

/// Makes the modal with which a pad types, and does what its keys ask. It is in keyboard.cpp.
void run_screen_keyboard(World& world, LineEditor& editor, const char* label, const char* hint);

/// A field's node, which shows the editor's text and hint, and its caret if `is_editing`.
void fill_field(Ui& ui, UiNode& node, const LineEditor& editor, const char* hint, bool is_editing);

/// After layout: ends the editing of a widget that is gone or covered, and scrolls the text to its caret.
void settle_editing(Ui& ui);

}  // namespace rondo
