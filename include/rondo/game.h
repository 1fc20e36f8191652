// How a game introduces itself to the engine.
#pragma once

#include <rondo/actions.h>
#include <rondo/level.h>
#include <rondo/type_tag.h>

/// Names the game's struct, then any fields of `GameDesc`. Write it once, in the game's namespace or outside any:
///
///     RONDO_GAME(Game, .title = "Square", .start = start, .tick = tick, .draw = draw)
#define RONDO_GAME(State, ...)                                                     \
    extern "C" void rondo_describe_game(::rondo::detail::GameEntry& rondo_entry) { \
        rondo_entry = ::rondo::detail::make_game_entry<State>({__VA_ARGS__});      \
    }

namespace rondo {

/// Every field is optional. The engine asks for it again after each reload.
template <class State>
struct GameDesc {
    const char* title = nullptr;
    /// Called once, on state that was zeroed and then given its default member initialisers.
    void (*start)(World& world, State& game) = nullptr;
    /// Advances the game by `tick_seconds`.
    void (*tick)(World& world, State& game, const Input& input) = nullptr;
    /// Called once a frame, whatever the number of ticks.
    void (*draw)(Canvas& canvas, const World& world, const State& game) = nullptr;
    Span<const ActionDesc> actions = {};
};

namespace detail {

/// A game as the engine holds it, without knowing its struct.
struct GameEntry {
    GameDesc<AnyState> desc = {};
    uint64_t state_key = 0;
    const TypeRecord* types = nullptr;
    uint64_t state_name_key = 0;
    const LevelRecord* levels = nullptr;
};

template <class State>
GameEntry make_game_entry(const GameDesc<State>& desc) {
    return {__builtin_bit_cast(GameDesc<AnyState>, desc), describe<State>(), type_records, type_name_key<State>(),
            level_records};
}

/// Defined by `RONDO_GAME`. With C linkage it is one function in whichever namespace that stands.
extern "C" void rondo_describe_game(GameEntry& entry);

inline GameEntry describe_game() {
    GameEntry entry;
    rondo_describe_game(entry);
    return entry;
}

}  // namespace detail

}  // namespace rondo
