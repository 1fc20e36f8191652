// A whole entity as the fields of a level file: its own, such as `position`, and those of its components.
#pragma once

#include "sim/levels/own_fields.h"

namespace rondo {

/// The components that a level's file can name.
using ComponentTypes = Span<const Type* const>;

/// Of types that share a name, it has at most the one that the level's source file means by it. Finding them goes
/// through all of the game's types, which is too slow to do for each line.
ComponentTypes list_component_types(Arena& arena, const World& world, const char* source_file);

/// Sets `own`, or one of the entity's tags or components. A trial has no entity, and leaves the world alone.
FieldOutcome read_entity_field(const FieldReading& reading, ComponentTypes types, World& world, Entity entity,
                               OwnFields& own);

/// With `is_detached`, it is written as if it had no parent, and stood where it does in the world. Returns a component
/// that was left out as it is not one of `types`, or null.
const Type* write_entity_fields(const FieldWriting& writing, ComponentTypes types, Entity entity, bool is_detached);

/// The fields of an entity that was just spawned, which has `none` of each component, and of a default value of each.
void write_default_fields(const FieldWriting& writing, ComponentTypes types);

}  // namespace rondo
