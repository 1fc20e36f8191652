#include "platform/devices.h"

#include <SDL3/SDL.h>
#include <gmock/gmock.h>

namespace rondo {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::IsEmpty;

struct VirtualPad {
    SDL_JoystickID id = 0;
    SDL_Joystick* joystick = nullptr;
    uint16_t motors[2] = {};

    VirtualPad() {
        SDL_VirtualJoystickDesc desc;
        SDL_INIT_INTERFACE(&desc);
        desc.type = SDL_JOYSTICK_TYPE_GAMEPAD;
        desc.naxes = SDL_GAMEPAD_AXIS_COUNT;
        desc.nbuttons = SDL_GAMEPAD_BUTTON_COUNT;
        desc.userdata = this;
        desc.Rumble = [](void* self, uint16_t low, uint16_t high) {
            static_cast<VirtualPad*>(self)->motors[0] = low;
            static_cast<VirtualPad*>(self)->motors[1] = high;
            return true;
        };
        joystick = SDL_OpenJoystick(id = SDL_AttachVirtualJoystick(&desc));
    }
    ~VirtualPad() {
        SDL_CloseJoystick(joystick);
        SDL_DetachVirtualJoystick(id);
    }
};

InputEvent connection(int pad, bool connected) { return {InputKind::PadConnected, pad, 0, {connected ? 1.0f : 0.0f}}; }
InputEvent button(PadButton which, float value) { return {InputKind::PadButton, 0, static_cast<int>(which), {value}}; }

struct Device : testing::Test {
    Window window;
    Devices devices;

    void SetUp() override {
        SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
        // Real pads on this machine must not join in.
        SDL_SetHint(SDL_HINT_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT, "0x0000/0x0000");
        Error error;
        ASSERT_TRUE(open_window(window, {.width = 200, .height = 100, .off_screen = true}, error)) << error.message;
        open_devices(devices);
        poll();
    }
    void TearDown() override {
        close_devices(devices);
        close_window(window);
    }

    std::vector<InputEvent> poll() {
        List<InputEvent> events;
        poll_devices(devices, window, 720, events);
        return {events.begin(), events.end()};
    }
};

TEST_F(Device, FourPadsKeepTheirNumbersAndAFifthTakesTheFirstThatIsFree) {
    std::optional<VirtualPad> pads[5];
    for (std::optional<VirtualPad>& pad : pads) pad.emplace();
    EXPECT_THAT(poll(),
                ElementsAre(connection(0, true), connection(1, true), connection(2, true), connection(3, true)));
    pads[1].reset();
    EXPECT_THAT(poll(), ElementsAre(connection(1, false), connection(1, true)));
    pads[0].reset();
    EXPECT_THAT(poll(), ElementsAre(connection(0, false)));
}

TEST_F(Device, PadButtonsSticksAndRumbleGetThrough) {
    const VirtualPad pad;
    poll();
    SDL_SetJoystickVirtualButton(pad.joystick, SDL_GAMEPAD_BUTTON_DPAD_LEFT, true);
    EXPECT_THAT(poll(), ElementsAre(button(PadButton::Left, 1)));
    SDL_SetJoystickVirtualAxis(pad.joystick, SDL_GAMEPAD_AXIS_LEFTY, -6000);
    EXPECT_THAT(poll(), IsEmpty());
    SDL_SetJoystickVirtualAxis(pad.joystick, SDL_GAMEPAD_AXIS_LEFTY, -32768);
    SDL_SetJoystickVirtualAxis(pad.joystick, SDL_GAMEPAD_AXIS_RIGHT_TRIGGER, 32767);
    EXPECT_THAT(poll(), ElementsAre(button(PadButton::LeftStickUp, 1), button(PadButton::RightTrigger, 1)));

    SDL_Event focus = {.type = SDL_EVENT_WINDOW_FOCUS_GAINED};
    SDL_PushEvent(&focus);
    EXPECT_THAT(poll(), Contains(button(PadButton::Left, 1)));

    rumble_pad(devices, 0, 1, 0.5f, 1);
    EXPECT_THAT(pad.motors, ElementsAre(65535, 32767));
}

TEST(DeadZone, IsRoundAndLeavesTheWholeRange) {
    EXPECT_EQ(outside_dead_zone({0.14f, 0.14f}, 0.2f), Vec2{});
    EXPECT_LT(distance(outside_dead_zone({0.36f, 0.48f}, 0.2f), {0.3f, 0.4f}), 1e-6f);
    EXPECT_FLOAT_EQ(length(outside_dead_zone({1, 1}, 0.2f)), 1);
}

TEST_F(Device, FingersGetSmallIdsAndCanvasUnits) {
    for (const SDL_EventType type : {SDL_EVENT_FINGER_DOWN, SDL_EVENT_FINGER_UP, SDL_EVENT_FINGER_MOTION}) {
        SDL_Event event = {};
        event.tfinger.type = type;
        event.tfinger.fingerID = uint64_t{1} << 50;
        event.tfinger.x = event.tfinger.y = 0.25f;
        SDL_PushEvent(&event);
    }
    EXPECT_THAT(poll(),
                ElementsAre(InputEvent{InputKind::TouchDown, 0, 1, {360, 180}},
                            InputEvent{InputKind::TouchMove, 0, 1, {360, 180}}, InputEvent{InputKind::TouchUp, 0, 1}));
}

}  // namespace
}  // namespace rondo
