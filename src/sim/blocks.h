// The table behind `ArenaBlock` handles. Handles are indices, so migration is free to move the elements.
#pragma once

#include <rondo/arena_block.h>
#include <rondo/scalar.h>

#include "layout/visit.h"

namespace rondo {

/// Links are indices of handles, or -1.
struct BlockRecord {
    uint64_t type_key = 0;
    size_t offset = 0;  ///< In its arena.
    int count = 0;
    uint32_t generation = 0;  ///< 0 while the record is free.
    int older = -1;
    int newer = -1;  ///< While the record is free, the next free one.
};

/// The blocks of one lifetime. From oldest to newest is also the order of their addresses.
struct BlockList {
    int oldest = -1;
    int newest = -1;
    int first_free = -1;
    size_t freed_bytes = 0;  ///< Since the blocks were last moved together.
};

/// The records themselves follow the world in the permanent arena: a stack for each lifetime, growing
/// from the two ends.
struct BlockTable {
    int counts[2] = {};  ///< Of the records in each stack, free ones too.
    uint32_t last_generation = 0;
    BlockList lists[2];
    size_t arena_tops[2] = {};  ///< So that a snapshot says how far each arena was filled.
};

struct Simulation;

/// A run of values whose type is the game's: its struct, the elements of one block, or components.
struct GameValues {
    const Type& type;
    void* items;
    int count;
    BlockRecord* record;  ///< Null but for a block.
    ArenaBlock<void> block;
    Lifetime lifetime;
};

/// Visits the game's struct, then the blocks, in the order of their addresses.
void visit_arena_values(const Simulation& simulation, Visitor<GameValues> visit);

/// Visits those, and then every component.
void visit_game_values(const Simulation& simulation, Visitor<GameValues> visit);

/// Visits one block, unless the handle is null or stale.
void visit_block(const Simulation& simulation, ArenaBlock<void> block, Visitor<GameValues> visit);

/// Moves blocks down over the room of freed ones, when that is worth it. The game must hold no `Span`.
void close_block_gaps(Simulation& simulation);

/// Enough for `type`, since a type's alignment divides its size.
constexpr size_t alignment_of(const Type& type) { return clamp(type.size & -type.size, size_t{1}, size_t{4096}); }

/// Zeroed room for `count` values of `type`.
uint8_t* push_values(Arena& arena, const Type& type, int count);

/// Notes the arenas' tops in the world, after a push or a clear.
void note_arena_tops(Simulation& simulation);

}  // namespace rondo
