// A whole entity as the fields of a level file: its own, such as `position`, and those of its components.
#pragma once

#include "sim/levels/fields.h"

namespace rondo {

/// The components that a level's file can name.
using ComponentTypes = Span<const Type* const>;

/// Of types that share a name, it has at most the one that the level's source file means by it. Finding them goes
/// through all of the game's types, which is too slow to do for each line.
ComponentTypes list_component_types(Arena& arena, const World& world, const char* source_file);

/// Checks all that can be without the level's entities, and changes nothing. An error gives the file and the line.
bool check_level_file(const World& world, const LevelFile& file, const char* path, const char* source_file,
                      Error& error);

/// For a file of the current level that has passed the check. It warns of what it has to pass over.
void apply_level_file(World& world, const LevelFile& file, const char* path);

/// With `is_detached`, it is written as if it had no parent, and stood where it does in the world. Returns a component
/// that was left out as it is not one of `types`, or null.
const Type* write_entity_fields(const FieldWriting& writing, ComponentTypes types, Entity entity, bool is_detached);

/// The fields of an entity that was just spawned, which has `none` of each component, and of a default value of each.
void write_default_fields(const FieldWriting& writing, ComponentTypes types);

}  // namespace rondo
