#include "sim/ui/text_field.h"

#include <string.h>

#include "sim/ui/building.h"
#include "sim/ui/parts.h"

namespace rondo {
namespace {

/// How many of the tick's events come before the one that could have begun or ended an edit.
int events_before_switch(const Ui& ui) {
    for (int i = 0; i < ui.events.count; ++i) {
        const InputEvent& event = ui.events[i];
        const Key key = event.kind == InputKind::Key && event.value.x != 0 ? static_cast<Key>(event.code) : Key::None;
        const bool is_pointer = event.kind == InputKind::MouseButton || event.kind == InputKind::TouchDown;
        const bool confirms =
            !ui.signals.editing_before.key && (key == Key::Enter || key == Key::KeypadEnter || key == Key::Space);
        if (is_pointer || confirms || key == Key::Tab || key == Key::Up || key == Key::Down || key == Key::Escape)
            return i;
    }
    return ui.events.count;
}

void select_by_pointer(Ui& ui, LineEditor& editor, const UiNode& seen) {
    const UiPointer& pointer = ui.state->pointer;
    const TextDesc text = field_text(theme_of(ui.shown, seen), editor.buffer.text);
    const float left = field_text_box(ui.shown, seen).low.x - editor.editing.scroll;
    const auto offset_at = [&](Vec2 point) { return text_offset_at(text, {point.x - left, text.size / 2}); };
    if (ui.signals.has_pressed) {
        const bool extends = key_down(*ui.input, Key::LeftShift) || key_down(*ui.input, Key::RightShift);
        const bool is_on_label = pointer.start.x < control_box(ui.shown, seen).low.x;
        move_caret(editor, offset_at(pointer.start), extends);
        if (pointer.clicks == 2) select_word(editor, editor.editing.caret);
        if (pointer.clicks == 3 || is_on_label) editor.editing.anchor = 0, editor.editing.caret = editor.buffer.length;
    }
    if (pointer.position != pointer.start && pointer.clicks == 1) move_caret(editor, offset_at(pointer.position), true);
}

/// The field is the one being edited now. The text typed earlier in the tick belongs to whichever was then.
UiEdit edit(World& world, const UiNode& node, detail::UiTextBuffer buffer, const char* hint) {
    Ui& ui = ui_of(world);
    UiEditing& editing = ui.state->editing;
    LineEditor editor = {buffer, editing};
    keep_caret_in_text(editor);
    if (const UiNode* seen = dragged_node(ui, node)) select_by_pointer(ui, editor, *seen);
    const bool goes_on = ui.signals.editing_before.key == node.key;
    apply_edits(ui, editor, goes_on ? 0 : events_before_switch(ui) + 1, ui.events.count);
    if (ui.state->device == UiDevice::Keyboard) editing.has_keyboard = false;
    if (editing.has_keyboard) run_screen_keyboard(world, editor, label_of(ui.built, node), hint);
    if (editor.result.submitted) editing = {};
    return editor.result;
}

void scroll_to_caret(const UiTree& tree, const UiNode& node, UiEditing& editing) {
    const TextDesc text = field_text(theme_of(tree, node), node.shows_hint ? "" : text_of(tree, node));
    const float room = size_of(field_text_box(tree, node)).x;
    const float caret = text_caret(text, min(editing.caret, static_cast<int>(strlen(text.text)))).x;
    const float margin = min(text.size, room / 4);
    editing.scroll = clamp(editing.scroll, caret - room + margin, caret - margin);
    editing.scroll = max(min(editing.scroll, measure_text(text).x - room), 0.0f);
}

}  // namespace

void fill_field(Ui& ui, UiNode& node, const LineEditor& editor, const char* hint, bool is_editing) {
    node.shows_hint = !*editor.buffer.text;
    node.shows_caret = is_editing;
    node.text = add_text(ui, node.shows_hint ? hint : editor.buffer.text);
    const UiTheme& theme = theme_of(ui.built, node);
    want_control(ui, node, {theme.control_width, field_height(theme)});
}

UiEdit detail::edit_ui_text(World& world, const char* label, UiTextBuffer buffer, const UiTextFieldDesc& desc) {
    Ui& ui = building_ui(world);
    UiNode& node = add_setting(ui, UiKind::TextField, label, common_fields(desc));
    UiEditing& editing = ui.state->editing;
    const bool is_confirmed = is_activated(ui, node) && !ui.signals.is_by_pointer;
    if (editing.key != node.key && (is_confirmed || (dragged_node(ui, node) && ui.signals.has_pressed)))
        editing = {.key = node.key, .caret = buffer.length, .anchor = buffer.length};
    if (is_confirmed && ui.state->device == UiDevice::Pad) {
        editing.has_keyboard = true;
        editing.is_shifted = buffer.length == 0;
    }

    UiEditing before = ui.signals.editing_before;
    LineEditor leaving = {buffer, before};
    if (editing.key == node.key && !node.is_disabled) {
        leaving.result = edit(world, node, buffer, desc.hint);
    } else if (before.key == node.key && !node.is_disabled) {
        keep_caret_in_text(leaving);
        apply_edits(ui, leaving, 0, events_before_switch(ui));
    }
    fill_field(ui, node, leaving, desc.hint, editing.key == node.key && !editing.has_keyboard);
    ui.last_widget = index_of(ui.built, node);
    return leaving.result;
}

void settle_editing(Ui& ui) {
    UiState& state = *ui.state;
    UiEditing& editing = state.editing;
    const UiNode* node = find_node(ui.shown, editing.key);
    const bool is_left =
        node && (node->layer != state.counts.top_layer || (node->is_focusable && state.focus.key != node->key));
    if (!node || node->is_disabled || (is_left && !editing.has_keyboard)) editing = {};
    for (UiNode& field : ui.shown) {
        field.shows_caret &= editing.key != 0;
        if (field.shows_caret) scroll_to_caret(ui.shown, field, editing);
    }
}

void copy_text(Ui& ui, const char* text) {
    clear(ui.copied);
    append(ui.copied, text ? text : "");
    ui.requests.copied_text = ui.copied.text;
}

void copy_to_clipboard(World& world, const char* text) { copy_text(ui_of(world), text); }

}  // namespace rondo
