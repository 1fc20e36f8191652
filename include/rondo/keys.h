// The buttons of keyboards, mice and pads. Stored files hold their values, so those never change.
#pragma once

#include <rondo/core.h>

namespace rondo {

/// A key by its position, named for what a US keyboard has there: W, A, S and D make the same
/// cluster on every layout. The values are USB usage codes.
enum class Key : uint8_t {
    // clang-format off
    None = 0,
    A = 4, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U, V, W, X, Y, Z,
    Digit1 = 30, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9, Digit0,
    Enter = 40, Escape, Backspace, Tab, Space, Minus, Equals, LeftBracket, RightBracket, Backslash,
    Semicolon = 51, Apostrophe, Grave, Comma, Period, Slash, CapsLock,
    F1 = 58, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12,
    PrintScreen = 70, ScrollLock, Pause, Insert, Home, PageUp, Delete, End, PageDown,
    Right = 79, Left, Down, Up,
    NumLock = 83, KeypadDivide, KeypadMultiply, KeypadMinus, KeypadPlus, KeypadEnter,
    Keypad1 = 89, Keypad2, Keypad3, Keypad4, Keypad5, Keypad6, Keypad7, Keypad8, Keypad9, Keypad0,
    KeypadPeriod = 99, IsoBackslash, Menu,
    LeftControl = 224, LeftShift, LeftAlt, LeftSuper, RightControl, RightShift, RightAlt, RightSuper,
    // clang-format on
};

enum class MouseButton : uint8_t { Left, Middle, Right, Back, Forward };

/// Face buttons are named by position. Triggers and each direction of a stick are buttons too: they
/// have a value from 0 to 1, and are down from half way.
enum class PadButton : uint8_t {
    // clang-format off
    South, East, West, North, Back, Guide, Start, LeftStick, RightStick, LeftShoulder, RightShoulder,
    Up, Down, Left, Right,
    LeftTrigger, RightTrigger,
    LeftStickLeft, LeftStickRight, LeftStickDown, LeftStickUp,
    RightStickLeft, RightStickRight, RightStickDown, RightStickUp,
    // clang-format on
};

/// Any one key or button, as an action binds it. Zero is none.
struct Control {
    uint16_t code = 0;

    static constexpr int first_mouse_code = 256;
    static constexpr int first_pad_code = 272;

    constexpr Control() = default;
    constexpr Control(Key key) : code(static_cast<uint16_t>(key)) {}
    constexpr Control(MouseButton button) : code(static_cast<uint16_t>(first_mouse_code + static_cast<int>(button))) {}
    constexpr Control(PadButton button) : code(static_cast<uint16_t>(first_pad_code + static_cast<int>(button))) {}

    constexpr explicit operator bool() const { return code != 0; }
    constexpr bool operator==(const Control&) const = default;
};

/// A name to show to a player, such as "Left Shift", "Mouse Right" or "Pad South".
RONDO_API const char* control_name(Control control);

}  // namespace rondo
