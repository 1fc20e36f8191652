// Everything that the UI knows: what lasts from tick to tick, and what one tick works with.
#pragma once

#include "base/arena.h"
#include "sim/ui/tree.h"
#include "sim/ui/ui.h"

namespace rondo {

/// What a press that began on the UI is doing. A finger is `Undecided` until it moves or lifts.
enum class UiGrip : uint8_t { None, Undecided, Widget, Content, Thumb };

struct UiPointer {
    uint64_t hovered = 0;
    uint64_t held = 0;  ///< The widget, or for `Content` and `Thumb` the scroll area.
    Vec2 mouse = {};
    Vec2 position = {};  ///< Of the mouse or the finger that grips.
    Vec2 start = {};
    float start_offset = 0;
    float double_click_seconds = 0;  ///< That are left.
    int clicks = 0;                  ///< In quick succession.
    int finger = -1;                 ///< -1 for the mouse.
    UiGrip grip = UiGrip::None;
    bool has_mouse = false;         ///< It has been seen since a finger last was.
    bool is_game_dragging = false;  ///< The mouse was pressed outside the UI, and is still down.
};

enum class UiMove : uint8_t { None, Left, Right, Up, Down, Tab, PageUp, PageDown, Home, End };

inline constexpr int max_focus_trail = 16;

struct UiFocus {
    uint64_t key = 0;
    uint64_t trail[max_focus_trail] = {};  ///< Where it was in the menus that lead to this one.
    int trail_count = 0;
    float repeat_seconds = 0;  ///< Until `repeating` moves again.
    UiMove repeating = UiMove::None;
    bool is_chosen = false;  ///< By the player, rather than for being first.
    bool is_confirming = false;
};

/// The text field that takes typing, or the binding that waits for a control. Offsets are in bytes.
struct UiEditing {
    uint64_t key = 0;
    int caret = 0;
    int anchor = 0;  ///< The other end of the selection.
    float scroll = 0;
    float seconds = 0;  ///< Since the caret moved, or the wait began.
    bool is_binding = false;
    bool has_keyboard = false;  ///< On the screen.
    bool is_shifted = false;
    bool shows_symbols = false;
};

/// A wish of the game's that the UI overrides for a while.
struct UiOverride {
    bool is_active = false;
    bool before = false;
};

/// The debug menu's pause and time scale win over the game's, which may be set anew in every tick.
struct DebugClock {
    float scale = 0;  ///< 0 leaves it to the game.
    float games_scale = 1;
    bool is_paused = false;
    bool is_game_paused = false;
};

struct UiState {
    UiCounts counts = {};
    UiPointer pointer = {};
    UiFocus focus = {};
    UiEditing editing = {};
    UiDevice device = UiDevice::Keyboard;
    float step_seconds = 0;  ///< The real length of the last tick.
    DebugClock debug_clock = {};
    UiOverride text_input = {};
    UiOverride relative_mouse = {};
    bool has_pointer = false;
    bool has_keys = false;
    bool is_used = false;
    bool has_theme = false;
    bool has_debug_menu = false;
    bool is_debug_menu_open = false;
    bool shows_colliders = false;  ///< Only drawing reads it, so it is not hashed.
};

/// What this tick's input means, for the widgets to pick up by their keys.
struct UiSignals {
    uint64_t activated = 0;
    uint64_t dragged = 0;  ///< The pointer holds it, or let go of it in this tick.
    uint64_t stepped = 0;
    uint64_t requested_focus = 0;
    uint64_t paged_list = 0;  ///< The focus is to go to `paged_row` of this list, once that is made.
    int paged_row = 0;
    int step = 0;  ///< -1 for left, or 1 for right.
    bool is_by_pointer = false;
    bool has_pressed = false;  ///< The drag began in this tick.
    bool back = false;
    UiEditing editing_before = {};
};

/// What layout needs to know of a node.
struct UiPlan {
    UiSize sizes[2] = {};
    UiAnchor anchor = {};
    Vec2 offset = {};
    UiEdges padding = {};
    float gap = 0;
    UiAlign align = UiAlign::Automatic;
    UiAlign justify = UiAlign::Automatic;
    Vec2 wanted = {};  ///< With the padding. A widget gives its own, and a container's is worked out.
    Vec2 least = {};   ///< To which it can be squeezed.
    Vec2 size = {};
    float extent = 0;  ///< Of a scroll area's content.
    int last_child = -1;
    int outer = -1;      ///< The container that was open before this one.
    uint64_t scope = 0;  ///< From which the keys inside it are made.
    int focused_row = -1;
    bool has_focusable = false;
    bool has_scroll_bar = false;
};

inline constexpr int max_copied_bytes = 4096;

struct Ui {
    // These are in the simulation's memory.
    UiState* state = nullptr;
    UiTheme* theme = nullptr;
    UiTree shown;

    // The rest means nothing after a tick, or is the same in all of them.
    Arena kept;
    Arena work;
    int node_capacity = 0;
    int text_capacity = 0;
    UiTheme default_theme;
    UiTree built;
    UiPlan* plans = nullptr;       ///< One for each node that is built.
    const Input* input = nullptr;  ///< Null outside a tick.
    Span<const InputEvent> events;
    UiSignals signals;
    int open = -1;  ///< The innermost container.
    int last_widget = -1;
    int modal_count = 0;
    int debug_entries = -1;
    Input muted_input;
    String<max_copied_bytes> copied;
    UiRequests requests;
    Array<uint64_t, 64> reported_keys;
};

Ui& ui_of(const World& world);

/// Asks for it to be put on the clipboard after this tick.
void copy_text(Ui& ui, const char* text);

inline UiPlan& plan_of(const Ui& ui, const UiNode& node) { return ui.plans[index_of(ui.built, node)]; }

/// A ring marks the focus only for those who steer it.
inline bool shows_focus(const UiState& state) {
    return state.device == UiDevice::Keyboard || state.device == UiDevice::Pad;
}

}  // namespace rondo
