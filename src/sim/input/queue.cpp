#include "sim/input/queue.h"

namespace rondo {

static bool is_movement(InputKind kind) {
    return kind == InputKind::MousePosition || kind == InputKind::MouseMotion || kind == InputKind::TouchMove ||
           kind == InputKind::CanvasSize || kind == InputKind::WindowSize;
}

void queue_event(InputQueue& queue, const InputEvent& event) {
    for (int i = queue.waiting.count - 1; i >= 0 && is_movement(queue.waiting[i].kind); --i) {
        InputEvent& earlier = queue.waiting[i];
        if (earlier.kind != event.kind || earlier.code != event.code) continue;
        earlier.value = event.kind == InputKind::MouseMotion ? earlier.value + event.value : event.value;
        return;
    }
    add(queue.waiting, event);
}

void take_tick_events(InputQueue& queue, const Input& input, TickEvents& events) {
    clear(events);
    if (queue.waiting.count == 0) return;
    Input trial = input;
    begin_input_tick(trial);
    for (const InputEvent& event : queue.waiting) {
        if (is_full(events) || !fits_tick(trial, event)) break;
        apply_event(trial, add(events, event));
    }
    remove_at(queue.waiting, 0, events.count);
}

static void queue_change(InputQueue& queue, InputKind kind, int pad, int code, float from, float to) {
    if (from != to) queue_event(queue, {kind, pad, code, {to}});
}

void queue_differences(InputQueue& queue, const Input& from, const Input& to) {
    shorten(queue.waiting, 0);
    queue_change(queue, InputKind::Focus, 0, 0, from.has_focus, to.has_focus);
    if (from.canvas_size != to.canvas_size) queue_event(queue, {InputKind::CanvasSize, 0, 0, to.canvas_size});
    if (from.window_size != to.window_size) queue_event(queue, {InputKind::WindowSize, 0, 0, to.window_size});
    if (from.mouse_position != to.mouse_position)
        queue_event(queue, {InputKind::MousePosition, 0, 0, to.mouse_position});
    for (int key = 0; key < key_count; ++key) {
        queue_change(queue, InputKind::Key, 0, key, from.keys[key].held, to.keys[key].held);
    }
    for (int button = 0; button < mouse_button_count; ++button) {
        queue_change(queue, InputKind::MouseButton, 0, button, from.mouse_buttons[button].held,
                     to.mouse_buttons[button].held);
    }
    for (int pad = 0; pad < max_pads; ++pad) {
        queue_change(queue, InputKind::PadConnected, pad, 0, from.pads[pad].connected, to.pads[pad].connected);
        for (int button = 0; to.pads[pad].connected && button < pad_button_count; ++button) {
            queue_change(queue, InputKind::PadButton, pad, button, from.pads[pad].values[button],
                         to.pads[pad].values[button]);
        }
    }
    // A finger that stayed down all along lifts and lands again, as its path in between is unknown.
    for (const Touch& touch : from.touches) {
        if (!touch.released) queue_event(queue, {InputKind::TouchUp, 0, touch.id});
    }
    for (const Touch& touch : to.touches) {
        if (!touch.released) queue_event(queue, {InputKind::TouchDown, 0, touch.id, touch.position});
    }
}

}  // namespace rondo
