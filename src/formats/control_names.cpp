#include "formats/control_names.h"

#include "formats/input_event.h"

namespace rondo {
namespace {

// clang-format off
constexpr const char* main_keys[] = {
    "A", "B", "C", "D", "E", "F", "G", "H", "I", "J", "K", "L", "M",
    "N", "O", "P", "Q", "R", "S", "T", "U", "V", "W", "X", "Y", "Z",
    "1", "2", "3", "4", "5", "6", "7", "8", "9", "0",
    "Enter", "Escape", "Backspace", "Tab", "Space", "Minus", "Equals", "Left Bracket", "Right Bracket", "Backslash",
    "Hash", "Semicolon", "Apostrophe", "Grave", "Comma", "Period", "Slash", "Caps Lock",
    "F1", "F2", "F3", "F4", "F5", "F6", "F7", "F8", "F9", "F10", "F11", "F12",
    "Print Screen", "Scroll Lock", "Pause", "Insert", "Home", "Page Up", "Delete", "End", "Page Down",
    "Right", "Left", "Down", "Up",
    "Num Lock", "Keypad Divide", "Keypad Multiply", "Keypad Minus", "Keypad Plus", "Keypad Enter",
    "Keypad 1", "Keypad 2", "Keypad 3", "Keypad 4", "Keypad 5", "Keypad 6", "Keypad 7", "Keypad 8", "Keypad 9",
    "Keypad 0", "Keypad Period", "ISO Backslash", "Menu"};

constexpr const char* modifier_keys[] = {
    "Left Control", "Left Shift", "Left Alt", "Left Super",
    "Right Control", "Right Shift", "Right Alt", "Right Super"};

constexpr const char* mouse_buttons[mouse_button_count] = {
    "Mouse Left", "Mouse Middle", "Mouse Right", "Mouse Back", "Mouse Forward"};

constexpr const char* pad_buttons[pad_button_count] = {
    "Pad South", "Pad East", "Pad West", "Pad North", "Pad Back", "Pad Guide", "Pad Start",
    "Pad Left Stick", "Pad Right Stick", "Pad Left Shoulder", "Pad Right Shoulder",
    "Pad Up", "Pad Down", "Pad Left", "Pad Right", "Pad Left Trigger", "Pad Right Trigger",
    "Pad Left Stick Left", "Pad Left Stick Right", "Pad Left Stick Down", "Pad Left Stick Up",
    "Pad Right Stick Left", "Pad Right Stick Right", "Pad Right Stick Down", "Pad Right Stick Up"};
// clang-format on

/// Names for consecutive codes.
struct NameRun {
    Control first;
    Span<const char* const> names;
};

constexpr const char* digit_keys[] = {"Digit 1", "Digit 2", "Digit 3", "Digit 4", "Digit 5",
                                      "Digit 6", "Digit 7", "Digit 8", "Digit 9", "Digit 0"};
constexpr const char* short_commands[] = {"Return", "Esc"};
constexpr const char* short_modifiers[] = {"Ctrl", "Shift", "Alt", "Super"};

// Where a control has two names, the first is the one that is shown.
constexpr NameRun runs[] = {{Key::A, main_keys},
                            {Key::LeftControl, modifier_keys},
                            {MouseButton::Left, mouse_buttons},
                            {PadButton::South, pad_buttons},
                            {Key::Digit1, digit_keys},
                            {Key::Enter, short_commands},
                            {Key::LeftControl, short_modifiers}};

char next_letter(const char*& name) {
    while (*name == ' ' || *name == '_' || *name == '-') ++name;
    if (*name == 0) return 0;
    const char letter = *name++;
    return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

bool is_same_name(const char* a, const char* b) {
    for (;;) {
        const char letter = next_letter(a);
        if (letter != next_letter(b)) return false;
        if (letter == 0) return true;
    }
}

}  // namespace

const char* control_name(Control control) {
    for (const NameRun& run : runs) {
        const int index = control.code - run.first.code;
        if (index >= 0 && index < run.names.count) return run.names[index];
    }
    return control ? "Unknown" : "None";
}

Control find_control(const char* name) {
    Control found;
    for (const NameRun& run : runs) {
        for (int i = 0; i < run.names.count; ++i) {
            if (is_same_name(name, run.names[i])) found.code = static_cast<uint16_t>(run.first.code + i);
        }
    }
    return found;
}

}  // namespace rondo
