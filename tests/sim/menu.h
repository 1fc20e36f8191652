// A game that is only a menu, and a player for it.
#pragma once

#include <gmock/gmock.h>
#include <rondo/ticks.h>
#include <rondo/ui_debug.h>

#include <functional>
#include <vector>

#include "base/utf8.h"
#include "sim/snapshot.h"
#include "sim/ui/state.h"

namespace rondo::test {

struct Menu {
    using Events = std::vector<InputEvent>;

    static inline Menu* current = nullptr;
    const Type nothing = {.name = "Game", .kind = TypeKind::Struct, .size = 1};
    const KeyedType keys[1] = {{1, &nothing}};
    const Layout layout = {.keys = keys};
    Simulation simulation;
    std::function<void()> build;
    const Input* input = nullptr;  ///< As the game is given it.

    Menu() { restart({}, {}); }
    Menu(const Menu&) = delete;
    ~Menu() { destroy_simulation(simulation); }

    void restart(const MemorySettings& memory, const StartConditions& conditions) {
        destroy_simulation(simulation);
        create_simulation(simulation, memory);
        const auto run = [](World&, detail::AnyState&, const Input& given) {
            current->input = &given;
            current->build();
        };
        start_simulation(simulation, {.entry = {{.tick = run}, 1}, .layout = &layout}, conditions);
    }
    World& world() const { return *simulation.world; }

    void tick(const Events& events = {}) {
        current = this;
        step_simulation(simulation, {events.data(), static_cast<int>(events.size())});
    }
    void wait(int ticks) {
        for (int i = 0; i < ticks; ++i) tick();
    }
    void show(std::function<void()> widgets) {
        build = std::move(widgets);
        tick();
    }

    static InputEvent event_of(Control control, bool is_down) {
        const Vec2 value = {is_down ? 1.0f : 0.0f};
        const int code = control.code;
        if (code >= Control::first_pad_code) return {InputKind::PadButton, 0, code - Control::first_pad_code, value};
        if (code >= Control::first_mouse_code)
            return {InputKind::MouseButton, 0, code - Control::first_mouse_code, value};
        return {InputKind::Key, 0, code, value};
    }
    static Events events_of(const char* text, InputKind kind = InputKind::Text) {
        Events events;
        while (*text) events.push_back({kind, 0, static_cast<int>(next_character(text))});
        return events;
    }

    void hold(Control control, bool is_down = true) { tick({event_of(control, is_down)}); }
    void press(Control control, int times = 1) {
        for (int i = 0; i < times; ++i) hold(control), hold(control, false);
    }
    /// All within one tick.
    void press_with(Key modifier, Key key) {
        tick({event_of(modifier, true), event_of(key, true), event_of(key, false), event_of(modifier, false)});
    }
    void point(Vec2 at) { tick({{InputKind::MousePosition, 0, 0, at}}); }
    void click(Vec2 at) { point(at), press(MouseButton::Left); }
    void touch(InputKind kind, Vec2 at = {}, int finger = 1) { tick({{kind, 0, finger, at}}); }
    void tap(Vec2 at) { touch(InputKind::TouchDown, at), touch(InputKind::TouchUp); }

    UiRect rect(const char* path) const {
        const UiRect found = ui_rect(world(), path);
        EXPECT_TRUE(found) << "there is no " << path;
        return found;
    }
    Vec2 at(const char* path) const { return rect(path).center; }
    /// A point on a widget's control, from 0 at its left to 1 at its right.
    Vec2 across(const char* path, float fraction) const {
        const UiRect control = ui_control_rect(world(), path);
        return control.center + Vec2{control.size.x * (fraction - 0.5f), 0};
    }
    std::string focused() const {
        const Ui& ui = ui_of(world());
        for (const UiNode& node : ui.shown) {
            if (node.key && node.key == ui.state->focus.key) return label_of(ui.shown, node);
        }
        return "";
    }
};

}  // namespace rondo::test
