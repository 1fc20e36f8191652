// Carrying state from one build's types to another's, by field name. docs/state.md gives the rules.
#pragma once

#include <rondo/arena_block.h>

#include "base/error.h"
#include "layout/layout.h"

namespace rondo {

struct Migration;

/// Pairs the types of two builds, from the game's struct down and through its arena blocks. `records`
/// are the new build's. The migration lives in `arena`, and pushes more on it whenever it is used.
/// It serves one state: plan again for each snapshot.
Migration& plan_migration(Arena& arena, const Type& old_state, const Layout& new_layout, const Type& new_state,
                          const detail::TypeRecord* records);

/// Such as `added Game.score, removed Enemy.age, Game.speed int to float`; empty if nothing changed.
/// Ask once the values have migrated.
const char* describe_changes(const Migration& migration);

/// Converts `count` values into `destination`, which must hold default values of `to`. It runs game
/// code, for the defaults of elements. A refusal names the field, and leaves `destination` half made.
bool migrate_value(Migration& migration, const Type& from, const void* source, const Type& to, void* destination,
                   int count, Error& error);

/// The new type of a block's elements, or null if the game no longer has one, so that the block can
/// go. Migrate the game's struct first: the field that holds the block's handle has the last word.
const Type* find_block_type(const Migration& migration, const Type& old_element, ArenaBlock<void> block);

}  // namespace rondo
