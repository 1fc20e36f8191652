// Changing one line of text at a caret.
#pragma once

#include "sim/ui/state.h"

namespace rondo {

struct LineEditor {
    detail::UiTextBuffer buffer;
    UiEditing& editing;
    UiEdit result = {};
    bool is_full = false;  ///< Once a character has not fitted, no later one may slip in after it.
};

/// The game may have changed the text since the last tick.
void keep_caret_in_text(LineEditor& editor);

void move_caret(LineEditor& editor, int offset, bool selects);

/// Takes the place of the selection.
void insert_character(LineEditor& editor, uint32_t character);

/// Erases the selection, or if there is none, from the caret to `offset`.
void erase_to(LineEditor& editor, int offset);

void select_word(LineEditor& editor, int offset);

/// Applies the typing, pasting and keys among the tick's events from `first` up to `end`, in their order.
void apply_edits(Ui& ui, LineEditor& editor, int first, int end);

}  // namespace rondo
