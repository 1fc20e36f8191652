// What the files of the walk from an old value to a new one share.
#pragma once

#include "layout/migration_plan.h"

namespace rondo {

/// One value on its way. The destination holds its defaults.
struct Move {
    Migration& migration;
    const TypePair& types;
    const uint8_t* source;
    uint8_t* destination;
    const FieldPath& path;
    Error& error;
};

/// `field` must have an old counterpart.
bool move_field(const Move& owner, const FieldPair& field);

bool move_union(const Move& move);

/// Between two `std::optional`s, or two `std::variant`s.
bool move_choice(const Move& move);

}  // namespace rondo
