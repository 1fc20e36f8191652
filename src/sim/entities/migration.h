// Carrying the game's components over to the types of another build.
#pragma once

#include "layout/migration.h"
#include "sim/entities/columns.h"
#include "sim/migrate.h"

namespace rondo {

/// The new form of one column, waiting in the workspace.
struct ConvertedColumn {
    const Type* old_type = nullptr;  ///< Null unless the type is the game's.
    const Type* type = nullptr;      ///< Null too if the game no longer has it.
    PackedColumn packed;
};

/// Gives one for each column, and changes nothing in the world. A component follows its type's name.
bool convert_components(const World& world, const GameCode& code, Migration& migration, Arena& workspace,
                        Span<ConvertedColumn>& converted, Error& error);

/// Puts them in place of the old, and adds to `changes` those that went with their types.
void move_components_in(World& world, Span<const ConvertedColumn> converted, Arena& workspace, ChangeSummary& changes);

}  // namespace rondo
