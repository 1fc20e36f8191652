// The keyboard on the screen, for pads. It is made of the public widgets.
#include "base/utf8.h"
#include "sim/ui/building.h"
#include "sim/ui/text_field.h"
#include "text/boundaries.h"

namespace rondo {
namespace {

constexpr int row_count = 4;
using Page = const char* [row_count];

constexpr Page small_letters = {"1234567890", "qwertyuiop", "asdfghjkl'", "zxcvbnm,.-"};
constexpr Page capitals = {"1234567890", "QWERTYUIOP", "ASDFGHJKL'", "ZXCVBNM!?_"};
constexpr Page small_symbols = {"@#$%&*()+=", "/\\:;\"<>[]~", "áàâäãåçéèê", "ëíîñóôöúüß"};
constexpr Page capital_symbols = {"^`|{}€£¥¿¡", "ÆØŒæøœìòùû", "ÁÀÂÄÃÅÇÉÈÊ", "ËÍÎÑÓÔÖÚÜï"};

void add_character_keys(World& world, LineEditor& editor, const UiStyle& style, float gap) {
    UiEditing& editing = editor.editing;
    const Page& page = editing.shows_symbols ? (editing.is_shifted ? capital_symbols : small_symbols)
                                             : (editing.is_shifted ? capitals : small_letters);
    // A key is known by its place, so the focus stays there when the page changes.
    int place = 0;
    for (const char* keys : page) {
        const UiScope row = ui_row(world, {.gap = gap});
        for (; *keys; ++place) {
            const uint32_t character = next_character(keys);
            const UiButtonDesc key = {
                .key = place, .width = style.min_height * 1.25f, .style = &style, .autofocus = place == 10};
            if (!ui_button(world, encode_character(character), key)) continue;
            insert_character(editor, character);
            editing.is_shifted = false;
        }
    }
}

void add_command_keys(World& world, LineEditor& editor, const UiStyle& style, float gap) {
    const Input& input = *ui_of(world).input;
    UiEditing& editing = editor.editing;
    const char* text = editor.buffer.text;
    const UiScope row = ui_row(world, {.gap = gap});
    const auto command = [&](const char* label, PadButton shortcut, bool is_lit, float keys = 2) {
        const float width = keys * (style.min_height * 1.25f + gap) - gap;
        const UiButtonDesc desc = {.width = width, .style = is_lit ? nullptr : &style, .selected = is_lit};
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
    const float gap = 0.75f * theme.gap;
    UiStyle key_style = theme.button;
    key_style.padding.left = key_style.padding.right = 0;
    UiStyle field_style = theme.label;
    field_style.padding = {0, 0, 0, gap};

    const UiScope modal = ui_modal(world, "",
                                   {.key = "rondo keyboard",
                                    .anchor = Anchor::Bottom,
                                    .offset = {0, -3 * theme.gap},
                                    .gap = gap,
                                    .theme = &theme});
    if (*label) ui_label(world, label);
    UiNode& preview = add_setting(ui, UiKind::TextField, "", {.key = "preview", .style = &field_style});
    preview.is_focusable = false;
    add_character_keys(world, editor, key_style, gap);
    add_command_keys(world, editor, key_style, gap);
    ui_label(world, "West erases  ·  North is a space  ·  Shoulders move  ·  Start finishes",
             {.size = 0.7f * theme.label.text_size, .color = fade({}, 0.55f), .align = UiAlign::Center});
    fill_field(ui, preview, editor, hint, true);
}

}  // namespace rondo
