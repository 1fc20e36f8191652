// Saving a level: its file takes the difference between the world as it is and the level as it begins.
#pragma once

#include "base/list.h"
#include "formats/level_file.h"
#include "sim/simulation.h"

namespace rondo {

/// The entities that a file could name, at one moment, with all their fields.
struct LevelSurvey {
    struct Entry {
        const char* key = "";  ///< Its identity, or else one made from its name.
        const char* name = "";
        bool has_identity = false;
        bool is_persistent = false;
        Span<const LevelField> fields = {};
    };
    List<Entry> entries;
    List<LevelField> fields;
};

/// The room for one save. It belongs to the caller, as a fault in the game's code leaves by a jump.
struct LevelSaving {
    Arena arena = reserve_arena(16384 * megabyte, "level file");
    LevelSurvey now;
    LevelSurvey begun;
    List<LevelField> defaults;
    List<LevelEntity> entities;  ///< Of the new file, as are these fields.
    List<LevelField> fields;

    ~LevelSaving() { release_arena(arena); }
};

/// Gives the text of the current level's file, from the `old` one, which is empty if there is none. To compare,
/// it loads the level again: the caller must guard it, and put the simulation back afterwards.
bool make_level_text(LevelSaving& saving, Simulation& simulation, Bytes old, Bytes& text, Error& error);

}  // namespace rondo
