// The keyboard on the screen, for pads. It is made of the public widgets.
#include "base/utf8.h"
#include "sim/ui/building.h"
#include "sim/ui/text_field.h"
#include "text/boundaries.h"

namespace rondo {
namespace {

constexpr int row_count = 4;
constexpr int keys_in_row = 10;
using Page = const char* [row_count];

constexpr Page small_letters = {"1234567890", "qwertyuiop", "asdfghjkl'", "zxcvbnm,.-"};
constexpr Page capitals = {"1234567890", "QWERTYUIOP", "ASDFGHJKL'", "ZXCVBNM!?_"};
constexpr Page small_symbols = {"@#$%&*()+=", "/\\:;\"<>[]~", "áàâäãåçéèê", "ëíîñóôöúüß"};
constexpr Page capital_symbols = {"^`|{}€£¥¿¡", "ÆØŒæøœìòùû", "ÁÀÂÄÃÅÇÉÈÊ", "ËÍÎÑÓÔÖÚÜï"};

struct KeyShape {
    UiStyle style;
    float width = 0;
    float gap = 0;
};

/// The keys narrow to fit a canvas that is held upright.
KeyShape shape_keys(const UiTheme& theme, float canvas_width) {
    KeyShape shape = {.style = theme.button, .gap = 0.75f * theme.gap};
    shape.style.padding.left = shape.style.padding.right = 0;
    const float room = canvas_width - theme.panel.padding.left - theme.panel.padding.right;
    shape.width = min(1.25f * shape.style.min_height, (room + shape.gap) / keys_in_row - shape.gap);
    return shape;
}

void add_character_keys(World& world, LineEditor& editor, const KeyShape& shape) {
    const auto& [style, width, gap] = shape;
    UiEditing& editing = editor.editing;
    const Page& page = editing.shows_symbols ? (editing.is_shifted ? capital_symbols : small_symbols)
                                             : (editing.is_shifted ? capitals : small_letters);
    // A key is known by its place, so the focus stays there when the page changes.
    int place = 0;
    for (const char* keys : page) {
        const UiScope row = ui_row(world, {.gap = gap});
        for (; *keys; ++place) {
            const uint32_t character = next_character(keys);
            const UiButtonDesc key = {.key = place, .width = width, .style = &style, .autofocus = place == keys_in_row};
            if (!ui_button(world, encode_character(character), key)) continue;
            insert_character(editor, character);
            editing.is_shifted = false;
        }
    }
}

void add_command_keys(World& world, LineEditor& editor, const KeyShape& shape) {
    const Input& input = *ui_of(world).input;
    UiEditing& editing = editor.editing;
    const char* text = editor.buffer.text;
    const UiScope row = ui_row(world, {.gap = shape.gap});
    const auto command = [&](const char* label, PadButton shortcut, bool is_lit) {
        const UiButtonDesc desc = {
            .width = 2 * shape.width + shape.gap, .style = is_lit ? nullptr : &shape.style, .selected = is_lit};
        return ui_button(world, label, desc) || pad_pressed(input, shortcut);
    };
    editing.is_shifted ^= command("Shift", PadButton::LeftStick, editing.is_shifted);
    editing.shows_symbols ^= command("#+é", PadButton::RightStick, editing.shows_symbols);
    if (command("Space", PadButton::North, false)) insert_character(editor, ' ');
    if (command("Erase", PadButton::West, false)) erase_to(editor, previous_grapheme(text, editing.caret));
    editor.result.submitted |= command("Done", PadButton::Start, true);
    if (pad_pressed(input, PadButton::LeftShoulder)) move_caret(editor, previous_grapheme(text, editing.caret), false);
    if (pad_pressed(input, PadButton::RightShoulder)) move_caret(editor, next_grapheme(text, editing.caret), false);
}

}  // namespace

void run_screen_keyboard(World& world, LineEditor& editor, const char* label, const char* hint) {
    Ui& ui = ui_of(world);
    const UiTheme& theme = theme_of(ui.built, ui.built.nodes[ui.last_widget]);
    const KeyShape shape = shape_keys(theme, canvas_size(*ui.input).x);
    UiStyle field_style = theme.label;
    field_style.padding = {0, 0, 0, shape.gap};

    const UiScope modal = ui_modal(world, "",
                                   {.key = "rondo keyboard",
                                    .anchor = Anchor::Bottom,
                                    .offset = {0, -3 * theme.gap},
                                    .gap = shape.gap,
                                    .theme = &theme});
    if (*label) ui_label(world, label);
    UiNode& preview = add_setting(ui, UiKind::TextField, "", {.key = "preview", .style = &field_style});
    preview.is_focusable = false;
    add_character_keys(world, editor, shape);
    add_command_keys(world, editor, shape);
    ui_label(world, "West erases  ·  North is a space  ·  Shoulders move  ·  Start finishes",
             {.size = 0.7f * theme.label.text_size, .color = fade({}, 0.55f), .align = UiAlign::Center});
    fill_field(ui, preview, editor, hint, true);
}

}  // namespace rondo
