// One build of a game, loaded into this process.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "compile/build.h"
#include "live/fatal_fault.h"
#include "platform/library.h"
#include "sim/simulation.h"

namespace rondo {

/// Why a game cannot go on as it was asked to.
struct Trouble {
    enum class Kind {
        BuildFailed,  ///< The code that was running still can.
        Refused,      ///< The same, and a restart would take the new code.
        Fault,
    };
    Kind kind = Kind::Fault;
    std::string message;
};

/// Nothing, if all went well.
using Outcome = std::optional<Trouble>;

struct OwnedLayout {
    Arena arena = reserve_arena(256 * megabyte, "layout");
    Layout layout;
    uint64_t hash = 0;

    OwnedLayout() = default;
    OwnedLayout(const OwnedLayout&) = delete;
    ~OwnedLayout() { release_arena(arena); }
};

struct GameLibrary {
    Library library;
    fs::path copy;  ///< The file that was loaded, which is removed with it.
    std::shared_ptr<const OwnedLayout> layout;
    detail::GameEntry entry;
    uint64_t code_hash = 0;
    std::vector<std::string> objects;  ///< The files that it was linked from.

    GameLibrary() = default;
    GameLibrary(const GameLibrary&) = delete;
    ~GameLibrary();
};

/// Loads a copy from `folder`, connects it to the engine and runs its static initialisers. It shares
/// the layout of `previous`, if that is the same.
Outcome load_game_library(GameLibrary& game, const BuildResult& build, const fs::path& folder,
                          const GameLibrary* previous);

/// Returns a job that logs the library's guard-rail warnings. It may run on any thread.
std::function<void()> guard_rails_job(const GameLibrary& game, const fs::path& project_folder);

/// Removes the copies that killed processes have left in `folder`.
void remove_abandoned_copies(const fs::path& folder);

/// Words a fault with its file, line and call stack. `during` is such as "in tick".
Trouble describe_fault(const GameLibrary& game, const Fault& fault, const char* during);

/// Calls `function`, which may run the library's code, and survives its faults unless they break the heap.
template <class Function>
Outcome run_game_code(const GameLibrary& game, const char* during, Function function) {
    Fault fault;
    const auto call = [](void* context) { (*static_cast<Function*>(context))(); };
    if (call_guarded(call, &function, game.library.code, fault)) return {};
    if (fault.has_broken_heap) end_with_fault(&game, fault, during);
    return describe_fault(game, fault, during);
}

}  // namespace rondo
