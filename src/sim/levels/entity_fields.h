// A whole entity as the fields of a level file: its own, such as `position`, and those of its components.
#pragma once

#include "sim/levels/fields.h"

namespace rondo {

/// Checks all that can be without the level's entities, and changes nothing. An error gives the file and the line.
bool check_level_file(const World& world, const LevelFile& file, const char* path, Error& error);

/// For a file that has passed the check. What it has to pass over, it warns of if `warns`.
void apply_level_file(World& world, const LevelFile& file, const char* path, bool warns);

void write_entity_fields(const FieldWriting& writing, Entity entity);

/// The fields of an entity that was just spawned, and of a default value of each component.
void write_default_fields(const FieldWriting& writing);

}  // namespace rondo
