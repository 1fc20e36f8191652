// The UI's memory, and its part in snapshots and hashes.
#include <string.h>

#include "sim/simulation.h"
#include "sim/ui/state.h"

namespace rondo {
namespace {

template <class T>
T* take_room(Arena& arena, int count) {
    return reinterpret_cast<T*>(push_uninitialized(arena, sizeof(T) * static_cast<size_t>(count), 8));
}

int slot_count(int node_capacity) {
    int count = 2;
    while (count < 2 * node_capacity) count *= 2;
    return count;
}

UiTree make_tree(Ui& ui, Arena& arena, UiCounts& counts) {
    const int slots = slot_count(ui.node_capacity);
    return {&counts,
            take_room<UiTheme>(arena, max_ui_themes),
            take_room<UiStyle>(arena, max_ui_styles),
            take_room<UiNode>(arena, ui.node_capacity),
            take_room<char>(arena, ui.text_capacity),
            {take_room<int>(ui.work, slots), slots}};
}

}  // namespace

Ui& ui_of(const World& world) { return *world.simulation->ui; }

size_t ui_memory_size(const MemorySettings& memory) {
    const size_t size = sizeof(UiState) + sizeof(UiTheme) * (max_ui_themes + 1) + sizeof(UiStyle) * max_ui_styles +
                        sizeof(UiNode) * static_cast<size_t>(memory.ui_widgets) +
                        kilobyte * static_cast<size_t>(memory.ui_text_kb);
    return align_up(size + kilobyte, megabyte);
}

Ui* create_ui(Arena& rest, const MemorySettings& memory) {
    const size_t plans_and_slots = (sizeof(UiPlan) + 8 * sizeof(int)) * static_cast<size_t>(memory.ui_widgets);
    Arena work = reserve_arena(ui_memory_size(memory) + plans_and_slots + sizeof(Ui), "ui");
    Ui& ui = push<Ui>(work);
    ui.work = work;
    ui.kept = split_arena(rest, ui_memory_size(memory), "ui");
    ui.node_capacity = memory.ui_widgets;
    ui.text_capacity = memory.ui_text_kb * static_cast<int>(kilobyte);
    ui.state = &push<UiState>(ui.kept);
    ui.theme = &push<UiTheme>(ui.kept);
    ui.shown = make_tree(ui, ui.kept, ui.state->counts);
    ui.built = make_tree(ui, ui.work, push<UiCounts>(ui.work));
    ui.plans = take_room<UiPlan>(ui.work, ui.node_capacity);
    return &ui;
}

void destroy_ui(Ui* ui) {
    // The sanitizer's marks would outlive the pages.
    resize_arena(ui->kept, ui->kept.committed);
    Arena work = ui->work;
    release_arena(work);
}

void reset_ui(World& world, bool has_debug_menu) {
    Ui& ui = ui_of(world);
    *ui.state = {.has_debug_menu = has_debug_menu};
    ui.default_theme = make_ui_theme({.scale = world.simulation->input->canvas_size.y / 720});
    ui.input = nullptr;
    ui.signals = {};
    ui.requests = {};
}

UiRequests ui_requests(const World& world) { return ui_of(world).requests; }

void visit_ui_memory(const World& world, Visitor<Bytes> visit) {
    const Ui& ui = ui_of(world);
    const auto visit_items = [&](const auto* items, int count) {
        visit({reinterpret_cast<const uint8_t*>(items), sizeof *items * static_cast<size_t>(count)});
    };
    const UiCounts& counts = ui.state->counts;
    visit_items(ui.state, 1);
    visit_items(ui.theme, ui.state->has_theme);
    visit_items(ui.shown.themes, counts.themes);
    visit_items(ui.shown.styles, counts.styles);
    visit_items(ui.shown.nodes, counts.nodes);
    visit_items(ui.shown.text, counts.text);
}

void hash_ui(Hasher& hasher, const World& world) {
    const Ui& ui = ui_of(world);
    const UiState& state = *ui.state;
    if (!state.is_used) return;
    const auto mix_each = [&](const auto&... values) { (mix_value(hasher, values), ...); };
    const UiPointer& pointer = state.pointer;
    mix_each(pointer.hovered, pointer.held, pointer.mouse, pointer.position, pointer.start, pointer.start_offset,
             pointer.double_click_seconds, pointer.clicks, pointer.finger, pointer.grip, pointer.has_mouse,
             pointer.is_game_dragging);
    const UiFocus& focus = state.focus;
    mix_each(focus.key, focus.trail, focus.trail_count, focus.repeat_seconds, focus.repeating, focus.is_chosen,
             focus.is_confirming);
    const UiEditing& editing = state.editing;
    mix_each(editing.key, editing.caret, editing.anchor, editing.scroll, editing.seconds, editing.is_binding,
             editing.has_keyboard, editing.is_shifted, editing.shows_symbols);
    const DebugClock& clock = state.debug_clock;
    mix_each(clock.scale, clock.games_scale, clock.is_paused, clock.is_game_paused, state.is_debug_menu_open);
    mix_each(state.counts, state.device, state.step_seconds, state.text_input, state.relative_mouse, state.has_pointer,
             state.has_keys, state.has_theme);
    // The state has padding, and the rest has none.
    visit_ui_memory(world, [&](Bytes part) {
        if (part.data != reinterpret_cast<const uint8_t*>(&state)) mix_bytes(hasher, part.data, part.size);
    });
}

}  // namespace rondo
