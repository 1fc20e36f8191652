// Input by what it means. A game lists its actions in `RONDO_GAME`, and players may rebind them:
//
//     static constexpr ActionDesc actions[] = {
//         {.name = "jump", .controls = {Key::Space, PadButton::South}},
//         {.name = "steer", .controls = {Key::D, PadButton::LeftStickRight},
//                           .opposite = {Key::A, PadButton::LeftStickLeft}},
//     };
//
// A name that is not in the list stops the game. Where a function takes a `pad`, a number other than
// `any_pad` reads that pad alone, without the keyboard and the mouse.
#pragma once

#include <rondo/input.h>

namespace rondo {

inline constexpr int max_actions = 128;
inline constexpr int max_action_controls = 4;

/// An action and its default controls. With `opposite` controls it is an axis.
struct ActionDesc {
    const char* name = nullptr;
    Control controls[max_action_controls] = {};
    Control opposite[max_action_controls] = {};
};

/// These three look at the controls of both directions.
RONDO_API bool action_down(const Input& input, const char* name, int pad = any_pad);
RONDO_API bool action_pressed(const Input& input, const char* name, int pad = any_pad);
/// True when the last control that held it lets go.
RONDO_API bool action_released(const Input& input, const char* name, int pad = any_pad);

/// From 0 to 1, or from -1 to 1 for an axis.
RONDO_API float action_value(const Input& input, const char* name, int pad = any_pad);

/// Two axes as a vector no longer than 1, so that diagonals are not faster.
RONDO_API Vec2 action_vector(const Input& input, const char* x_name, const char* y_name, int pad = any_pad);

/// The controls that an action has now.
RONDO_API ActionDesc action_binding(const World& world, const char* name);

/// Replaces the controls of the action `binding.name`, from the next tick.
RONDO_API void rebind_action(World& world, const ActionDesc& binding);

/// Gives every action its default controls again.
RONDO_API void reset_actions(World& world);

/// A control that was pressed in this tick, or none: for "press a key" prompts.
RONDO_API Control pressed_control(const Input& input);

}  // namespace rondo
