#include "sim/ui/pointer.h"

#include "sim/ui/parts.h"
#include "sim/ui/scrolling.h"

namespace rondo {
namespace {

constexpr float double_click_seconds = 0.4f;

// At a theme's scale of 1.
constexpr float finger_slop = 10;
constexpr float wheel_notch = 64;
constexpr float stoppable_speed = 120;

/// The innermost area at or around a node that can scroll along the axis.
UiNode* find_scroll(const UiTree& tree, UiNode* node, int axis) {
    while (node && !(node->scroll.range > 0 && node->axis == axis && !node->is_disabled)) node = parent_of(tree, *node);
    return node;
}

void grip_thumb(Ui& ui, UiNode& area) {
    UiPointer& pointer = ui.state->pointer;
    const UiBox thumb = scroll_thumb(ui.shown, area);
    const float at = along(pointer.position, area.axis);
    const float length = along(size_of(thumb), area.axis);
    const float from_start = at - along(thumb.low, area.axis);
    pointer.start_offset = from_start >= 0 && from_start < length ? from_start : length / 2;
    pointer.grip = UiGrip::Thumb;
    pointer.held = area.key;
    area.scroll.velocity = 0;
}

void drag_thumb(Ui& ui, UiNode& area) {
    const UiPointer& pointer = ui.state->pointer;
    UiNode end = area;
    end.scroll.offset = 0;
    const float first = along(scroll_thumb(ui.shown, end).low, area.axis);
    end.scroll.offset = area.scroll.range;
    const float travel = along(scroll_thumb(ui.shown, end).low, area.axis) - first;
    const float at = along(pointer.position, area.axis) - pointer.start_offset - first;
    if (travel > 0) jump_to(area.scroll, at / travel * area.scroll.range);
}

void grip_content(UiPointer& pointer, UiNode& area) {
    pointer.grip = UiGrip::Content;
    pointer.held = area.key;
    pointer.start = pointer.position;
    pointer.start_offset = area.scroll.offset;
    area.scroll.velocity = 0;
}

void grip_widget(Ui& ui, const UiNode* node) {
    UiPointer& pointer = ui.state->pointer;
    pointer.grip = UiGrip::Widget;
    if (!node) return;
    if (node->is_focusable) {
        ui.state->focus.key = node->key;
        ui.state->focus.is_chosen = true;
    }
    // The label of a slider is not part of its track.
    const float slop = finger_slop * theme_of(ui.shown, *node).scale;
    const UiBox track = track_box(ui.shown, *node);
    if (node->kind == UiKind::Slider &&
        (pointer.start.x < track.low.x - 2 * slop || pointer.start.x > track.high.x + 2 * slop)) {
        pointer.held = 0;
        return;
    }
    ui.signals.dragged = node->key;
    ui.signals.has_pressed = true;
}

/// A finger has moved far enough to tell a scroll from a drag of what it is on.
void decide(Ui& ui) {
    UiPointer& pointer = ui.state->pointer;
    UiNode* under = node_under(ui.shown, pointer.start);
    const Vec2 moved = pointer.position - pointer.start;
    if (!under || length(moved) < finger_slop * theme_of(ui.shown, *under).scale) return;
    if (UiNode* area = find_scroll(ui.shown, under, absolute(moved.y) > absolute(moved.x))) {
        grip_content(pointer, *area);
    } else {
        grip_widget(ui, find_node(ui.shown, pointer.held));
    }
}

void move_grip(Ui& ui, Vec2 position) {
    UiPointer& pointer = ui.state->pointer;
    pointer.position = position;
    if (pointer.grip == UiGrip::Undecided) decide(ui);
    UiNode* held = find_node(ui.shown, pointer.held);
    if (!held) return;
    if (pointer.grip == UiGrip::Thumb) drag_thumb(ui, *held);
    if (pointer.grip == UiGrip::Content)
        jump_to(held->scroll, pointer.start_offset - along(position - pointer.start, held->axis));
}

/// Returns whether the press is on the UI.
bool press(Ui& ui, Vec2 position, int finger) {
    UiState& state = *ui.state;
    UiPointer& pointer = state.pointer;
    UiNode* node = node_under(ui.shown, position);
    if (pointer.grip != UiGrip::None || state.editing.is_binding) return node;
    if (!state.editing.has_keyboard && (!node || node->key != state.editing.key)) state.editing = {};
    if (!node) return false;

    const bool is_again = pointer.double_click_seconds > 0 &&
                          distance(position, pointer.start) < finger_slop * theme_of(ui.shown, *node).scale;
    pointer.clicks = is_again ? pointer.clicks % 3 + 1 : 1;
    pointer.double_click_seconds = double_click_seconds;
    pointer.position = pointer.start = position;
    pointer.finger = finger;
    pointer.held = takes_input(*node) ? node->key : 0;
    pointer.grip = UiGrip::Undecided;

    if (!node->is_disabled && contains(scroll_bar(ui.shown, *node), position)) {
        grip_thumb(ui, *node);
        drag_thumb(ui, *node);
    } else if (finger < 0) {
        grip_widget(ui, takes_input(*node) ? node : nullptr);
    }
    // A finger that catches a fling clicks nothing.
    for (UiNode* area = node; area && pointer.grip == UiGrip::Undecided; area = parent_of(ui.shown, *area)) {
        if (absolute(area->scroll.velocity) > stoppable_speed * theme_of(ui.shown, *area).scale)
            grip_content(pointer, *area);
        area->scroll.velocity = 0;
    }
    return true;
}

void release(Ui& ui) {
    UiPointer& pointer = ui.state->pointer;
    const UiNode* held = find_node(ui.shown, pointer.held);
    if (pointer.grip == UiGrip::Undecided) grip_widget(ui, held);
    if (pointer.grip == UiGrip::Widget && pointer.held && held) {
        ui.signals.dragged = held->key;
        if (node_under(ui.shown, pointer.position) == held) {
            ui.signals.activated = held->key;
            ui.signals.is_by_pointer = true;
        }
    }
    pointer.grip = UiGrip::None;
    pointer.held = 0;
}

void turn_wheel(Ui& ui, Vec2 notches) {
    UiNode* under = node_under(ui.shown, ui.state->pointer.mouse);
    const auto scroll = [&](int axis, float amount) {
        UiNode* area = find_scroll(ui.shown, under, axis);
        // One that is at its end passes the turn outwards.
        while (area && !scroll_by(*area, amount * wheel_notch * theme_of(ui.shown, *area).scale))
            area = find_scroll(ui.shown, parent_of(ui.shown, *area), axis);
    };
    if (notches.x != 0) scroll(0, notches.x);
    if (notches.y != 0) scroll(find_scroll(ui.shown, under, 1) ? 1 : 0, -notches.y);
}

void take_mouse_event(Ui& ui, const InputEvent& event) {
    UiPointer& pointer = ui.state->pointer;
    const bool grips = pointer.grip != UiGrip::None && pointer.finger < 0;
    if (event.kind == InputKind::MousePosition) {
        pointer.mouse = event.value;
        if (grips) move_grip(ui, event.value);
    } else if (event.kind == InputKind::MouseWheel) {
        turn_wheel(ui, event.value);
    } else if (event.kind == InputKind::MouseButton && event.code == static_cast<int>(MouseButton::Left)) {
        if (event.value.x != 0) pointer.is_game_dragging = !press(ui, pointer.mouse, -1);
        if (event.value.x != 0) ui.state->has_pointer |= !pointer.is_game_dragging;
        if (event.value.x == 0 && grips) release(ui);
    }
}

void take_touch_event(Ui& ui, const InputEvent& event) {
    UiPointer& pointer = ui.state->pointer;
    if (event.kind == InputKind::TouchDown) ui.state->has_pointer |= press(ui, event.value, event.code);
    if (pointer.grip == UiGrip::None || pointer.finger != event.code) return;
    if (event.kind == InputKind::TouchMove) move_grip(ui, event.value);
    if (event.kind == InputKind::TouchUp) release(ui);
}

/// The speed over the last few ticks, so that a finger that rests before it lifts flings nothing.
void track_speed(const Ui& ui, UiNode& area, float offset_before) {
    const float seconds = ui.state->step_seconds;
    const float speed = (area.scroll.offset - offset_before) / seconds;
    area.scroll.velocity = mix(speed, area.scroll.velocity, exponential(-seconds / 0.03f));
}

}  // namespace

void read_pointer(Ui& ui, bool is_mouse_hidden) {
    UiState& state = *ui.state;
    UiPointer& pointer = state.pointer;
    pointer.double_click_seconds = max(pointer.double_click_seconds - state.step_seconds, 0.0f);
    ui.state->has_pointer = pointer.grip != UiGrip::None;
    const UiNode* held = find_node(ui.shown, pointer.held);
    if (!held || held->layer != state.counts.top_layer || held->is_disabled) pointer.held = 0;
    UiNode* const flung = pointer.grip == UiGrip::Content ? find_node(ui.shown, pointer.held) : nullptr;
    const float offset_before = flung ? flung->scroll.offset : 0;

    for (const InputEvent& event : ui.events) {
        const bool is_touch = event.kind >= InputKind::TouchDown && event.kind <= InputKind::TouchUp;
        const bool is_mouse = event.kind >= InputKind::MouseButton && event.kind <= InputKind::MouseWheel;
        if (is_touch || is_mouse) pointer.has_mouse = is_mouse;
        if (is_touch) take_touch_event(ui, event);
        if (is_mouse && !is_mouse_hidden) take_mouse_event(ui, event);
    }
    pointer.mouse = ui.input->mouse_position;
    if (flung) track_speed(ui, *flung, offset_before);

    // Losing the window's focus lets go without an event, and without a click.
    bool is_held = pointer.finger < 0 && ui.input->mouse_buttons[0].held && !is_mouse_hidden;
    for (const Touch& touch : ui.input->touches) is_held |= touch.id == pointer.finger && !touch.released;
    if (!is_held) pointer.grip = UiGrip::None, pointer.held = 0;
    if (pointer.grip == UiGrip::Widget && pointer.held) ui.signals.dragged = pointer.held;

    const bool can_hover = pointer.has_mouse && !is_mouse_hidden && !pointer.is_game_dragging;
    const UiNode* under = can_hover ? node_under(ui.shown, pointer.mouse) : nullptr;
    ui.state->has_pointer |= under != nullptr;
    pointer.is_game_dragging &= ui.input->mouse_buttons[0].held;
    const bool responds = under && (takes_input(*under) || contains(scroll_bar(ui.shown, *under), pointer.mouse));
    const bool is_free = responds && (pointer.grip == UiGrip::None || pointer.held == under->key);
    pointer.hovered = is_free && state.device == UiDevice::Mouse ? under->key : 0;
}

}  // namespace rondo
