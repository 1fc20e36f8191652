// What the rest of the engine does with the UI.
#pragma once

#include "base/bytes.h"
#include "base/hash.h"
#include "formats/project_file.h"
#include "layout/visit.h"
#include "sim/input/state.h"

namespace rondo {

struct Ui;

/// How much of the simulation's reservation `create_ui` takes from the end of `rest`.
size_t ui_memory_size(const MemorySettings& memory);
Ui* create_ui(Arena& rest, const MemorySettings& memory);
void destroy_ui(Ui* ui);
void reset_ui(World& world, bool has_debug_menu);

/// Tests the tick's input against what the last tick showed. Returns the input for the game, from which the debug
/// menu hides what it takes. `events` must last until `end_ui_tick`.
const Input& begin_ui_tick(World& world, Span<const InputEvent> events);

/// Lays out the widgets that the tick has made, and shows them in place of the last ones.
void end_ui_tick(World& world);

/// What the last tick asked of the world outside. It is in no snapshot, so a seek asks for nothing.
struct UiRequests {
    const char* copied_text = nullptr;
    bool toggles_hud = false;
};

UiRequests ui_requests(const World& world);

/// The parts in use, in the order of their addresses.
void visit_ui_memory(const World& world, Visitor<Bytes> visit);

/// All of it but whether the build has a debug menu, so that an exported game agrees with `rondo run`.
void hash_ui(Hasher& hasher, const World& world);

}  // namespace rondo
