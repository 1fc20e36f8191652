// Level files: text that adds, changes and removes entities by name. docs/levels.md has the syntax.
// Here a field is only a path and some words: what they mean depends on the game's types.
#pragma once

#include "base/bytes.h"
#include "base/error.h"

namespace rondo {

inline constexpr int level_file_version = 1;

struct LevelWord {
    const char* text = "";  ///< Without its quotes and escapes.
    bool is_quoted = false;
};

/// Where something was read. It is kept so that writing the file again changes only what has changed.
struct LevelLine {
    int number = 0;
    Bytes above = {};    ///< The comments and empty lines before it.
    Bytes text = {};     ///< Without its comment and its ending. Empty if it is new, and has to be spelt.
    Bytes comment = {};  ///< With the blanks before it.
};

/// `Patrol.points[2].place = 1 0 4.5`
struct LevelField {
    const char* path = "";
    Span<const LevelWord> words = {};  ///< At least one.
    LevelLine line = {};
};

enum class LevelAction : uint8_t { Add, Change, Remove, Prefab };

constexpr const char* verb_of(LevelAction action) {
    constexpr const char* verbs[] = {"add", "change", "remove", "prefab"};
    return verbs[static_cast<int>(action)];
}

struct LevelEntity {
    LevelAction action = LevelAction::Add;
    const char* name = "";
    Span<const LevelField> fields = {};  ///< No two have the same path.
    LevelLine line = {};
    const LevelEntity* prefab = nullptr;  ///< One of the file's, whose fields come before its own.
};

struct LevelFile {
    LevelLine header = {};
    Span<const LevelEntity> prefabs = {};   ///< They stand above the entities. No two have the same name.
    Span<const LevelEntity> entities = {};  ///< None is a prefab, and no two have the same name.
    Bytes ending = {};                      ///< The comments after the last of them.
    const char* line_end = "\n";
};

/// Whether it starts as a level file does, of whatever version.
bool is_level_file(Bytes text);

/// The result lives in `arena`, and views `text`. An error starts with `path` and the line, or with a null
/// `path` as `line 3: `.
bool parse_level_file(Bytes text, const char* path, Arena& arena, LevelFile& file, Error& error);

/// A file that was parsed comes back as it was, but for a missing end to its last line. If it was made from `old`, with
/// the lines in their order, the comments of those that it has dropped stay, on lines of their own.
Bytes print_level_file(Arena& arena, const LevelFile& file, const LevelFile& old = {});

/// Whether `path` is a part of `whole`, as `a.b` and `a[1]` are of `a`.
bool is_inside(const char* path, const char* whole);

/// In a pack, the payload is the text.
Bytes write_cooked_level(Arena& arena, Bytes text);
bool read_cooked_level(Bytes file, Arena& arena, Bytes& text, Error& error);

}  // namespace rondo
