// The world as the fields of a level file: as a level began, and as it is when it is saved.
#pragma once

#include "formats/name_index.h"
#include "sim/levels/entity_fields.h"

namespace rondo {

/// The entities that a file can hold, at one moment, with all their fields.
struct LevelSurvey {
    struct Entry {
        const char* key = "";  ///< Its identity, or else one made from its name.
        const char* name = "";
        Entity parent = {};
        Span<const LevelField> fields = {};
    };
    List<Entry> entries;  ///< Sorted by key.
    List<LevelField> fields;
    List<LevelField> defaults;
};

/// A level as one load left it. To load it again would not do: the code and the game's struct may have changed since.
struct LevelBaseline {
    uint64_t number = 0;
    Arena arena;
    Bytes text;              ///< Of the file that was applied.
    Span<bool> from_set_up;  ///< For each entity of that file, whether `set_up` made it.
    LevelSurvey survey;
    /// The names of those that `begin` made, that are persistent, or that share one. The file would add them twice.
    NameIndex unsaved;

    ~LevelBaseline() { release_arena(arena); }
};

/// Those of the last few loads, as a rewind may go back to one. They are a service, outside the snapshot and the hash.
struct LevelBaselines {
    static constexpr int room = 5;  ///< One is for the load that is under way, which may fault any number of times.
    LevelBaseline recent[room];
    uint64_t count = 0;
};

// The steps of a load: once `set_up` has run, before the file is applied, and after `begin`.

LevelBaseline& start_baseline(LevelBaselines& baselines);
void note_file(LevelBaseline& baseline, const World& world, Bytes text, const LevelFile& file);
/// Returns its number.
uint64_t finish_baseline(LevelBaseline& baseline, const World& world);

/// That of the current level, or null if it is no longer kept.
const LevelBaseline* find_baseline(const World& world);

/// Says what a save leaves out, though not a thousand times over.
struct SavingWarnings {
    const char* path = "";
    int left = 10;
};

void warn_of_loss(SavingWarnings& warnings, const char* key, const Error& loss);

/// An entity that has come under a parent which a file cannot name is taken as it stands in the world.
void survey_for_saving(LevelSurvey& survey, Arena& arena, const World& world, const LevelBaseline& baseline,
                       SavingWarnings& warnings);

/// Null if there is none.
const LevelSurvey::Entry* find_entry(const LevelSurvey& survey, const char* key);

}  // namespace rondo
