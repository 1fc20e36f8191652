#include "platform/pads.h"

#include <SDL3/SDL.h>
#include <rondo/log.h>

namespace rondo {
namespace {

constexpr int digital_button_count = static_cast<int>(PadButton::LeftTrigger);
static_assert(static_cast<int>(PadButton::Right) == SDL_GAMEPAD_BUTTON_DPAD_RIGHT);

// Triggers rest much nearer to zero than sticks do.
constexpr float trigger_dead_zone = 0.05f;

int find_pad(const Devices& devices, SDL_JoystickID id) {
    for (int pad = 0; pad < max_pads; ++pad) {
        if (devices.pads[pad].handle && SDL_GetGamepadID(devices.pads[pad].handle) == id) return pad;
    }
    return -1;
}

void report(Devices& devices, int pad, int button, float value, List<InputEvent>& events) {
    float& last = devices.pads[pad].values[button];
    if (value != last) add(events, {InputKind::PadButton, pad, button, {last = value}});
}

void report_axes(Devices& devices, int pad, List<InputEvent>& events) {
    const float* axes = devices.pads[pad].axes;
    const Vec2 left =
        outside_dead_zone({axes[SDL_GAMEPAD_AXIS_LEFTX], -axes[SDL_GAMEPAD_AXIS_LEFTY]}, devices.dead_zone);
    const Vec2 right =
        outside_dead_zone({axes[SDL_GAMEPAD_AXIS_RIGHTX], -axes[SDL_GAMEPAD_AXIS_RIGHTY]}, devices.dead_zone);
    const float left_trigger = outside_dead_zone({axes[SDL_GAMEPAD_AXIS_LEFT_TRIGGER]}, trigger_dead_zone).x;
    const float right_trigger = outside_dead_zone({axes[SDL_GAMEPAD_AXIS_RIGHT_TRIGGER]}, trigger_dead_zone).x;
    const float values[] = {left_trigger, right_trigger, -left.x, left.x,   -left.y,
                            left.y,       -right.x,      right.x, -right.y, right.y};
    int button = digital_button_count;
    for (const float value : values) report(devices, pad, button++, value > 0 ? min(value, 1.0f) : 0, events);
}

float from_axis(int16_t raw) { return max(static_cast<float>(raw) / 32767, -1.0f); }

/// Also gives a freed number to a pad that was plugged in while all were taken.
void connect_new_pads(Devices& devices, List<InputEvent>& events) {
    int count = 0;
    SDL_JoystickID* ids = SDL_GetGamepads(&count);
    for (const SDL_JoystickID id : Span<SDL_JoystickID>{ids, count}) {
        if (find_pad(devices, id) >= 0) continue;
        int pad = 0;
        while (pad < max_pads && devices.pads[pad].handle) ++pad;
        if (pad == max_pads) {
            log_warning("a pad is plugged in but not used, as %d are in use already", max_pads);
            break;
        }
        devices.pads[pad] = {.handle = SDL_OpenGamepad(id)};
        if (!devices.pads[pad].handle) continue;
        SDL_SetGamepadPlayerIndex(devices.pads[pad].handle, pad);
        add(events, {InputKind::PadConnected, pad, 0, {1}});
    }
    SDL_free(ids);
}

}  // namespace

Vec2 outside_dead_zone(Vec2 stick, float dead_zone) {
    return normalize(stick) * clamp((length(stick) - dead_zone) / (1 - dead_zone), 0, 1);
}

void take_pad_event(Devices& devices, const SDL_Event& event, List<InputEvent>& events) {
    switch (event.type) {
        case SDL_EVENT_GAMEPAD_REMOVED:
            if (const int pad = find_pad(devices, event.gdevice.which); pad >= 0) {
                SDL_CloseGamepad(devices.pads[pad].handle);
                devices.pads[pad] = {};
                add(events, {InputKind::PadConnected, pad, 0, {0}});
            }
            [[fallthrough]];
        case SDL_EVENT_GAMEPAD_ADDED: connect_new_pads(devices, events); break;
        case SDL_EVENT_GAMEPAD_BUTTON_DOWN:
        case SDL_EVENT_GAMEPAD_BUTTON_UP:
            if (const int pad = find_pad(devices, event.gbutton.which);
                pad >= 0 && event.gbutton.button < digital_button_count) {
                report(devices, pad, event.gbutton.button, event.gbutton.down, events);
            }
            break;
        case SDL_EVENT_GAMEPAD_AXIS_MOTION:
            if (const int pad = find_pad(devices, event.gaxis.which);
                pad >= 0 && event.gaxis.axis < SDL_GAMEPAD_AXIS_COUNT) {
                devices.pads[pad].axes[event.gaxis.axis] = from_axis(event.gaxis.value);
                report_axes(devices, pad, events);
            }
            break;
        default: break;
    }
}

void report_held_pads(Devices& devices, List<InputEvent>& events) {
    for (int pad = 0; pad < max_pads; ++pad) {
        SDL_Gamepad* handle = devices.pads[pad].handle;
        if (!handle) continue;
        devices.pads[pad] = {.handle = handle};
        for (int button = 0; button < digital_button_count; ++button) {
            report(devices, pad, button, SDL_GetGamepadButton(handle, static_cast<SDL_GamepadButton>(button)), events);
        }
        for (int axis = 0; axis < SDL_GAMEPAD_AXIS_COUNT; ++axis) {
            devices.pads[pad].axes[axis] = from_axis(SDL_GetGamepadAxis(handle, static_cast<SDL_GamepadAxis>(axis)));
        }
        report_axes(devices, pad, events);
    }
}

void rumble_pad(Devices& devices, int pad, float low, float high, float seconds) {
    if (!devices.pads[pad].handle) return;
    SDL_RumbleGamepad(devices.pads[pad].handle, static_cast<uint16_t>(low * 65535), static_cast<uint16_t>(high * 65535),
                      static_cast<uint32_t>(seconds * 1000));
}

}  // namespace rondo
