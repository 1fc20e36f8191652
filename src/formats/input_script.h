// Input scripts: a line for each event, such as `30 key d down`. Tests add lines that check the game.
// docs/testing.md has the grammar.
#pragma once

#include "base/bytes.h"
#include "base/error.h"
#include "formats/input_log.h"

namespace rondo {

enum class CheckKind { Value, Screenshot, Hash };

/// Something to check once `tick` ticks have completed.
struct ScriptCheck {
    CheckKind kind = CheckKind::Value;
    int64_t tick = 0;
    int line = 0;
    const char* path = "";       ///< For a value: where it is in the game's struct.
    const char* relation = "";   ///< For a value: ==, !=, <, <=, > or >=.
    const char* expected = "";   ///< As written. It is empty until the test is blessed.
    size_t expected_offset = 0;  ///< Where `expected` is in the file, or where it would go.
    double tolerance = -1;       ///< Negative if the line gives none.
};

struct InputScript {
    InputLog input;
    List<ScriptCheck> checks;  ///< In the order of the file.
    int64_t ticks = 0;         ///< How many it takes to reach every line.
    uint64_t seed = 1;
    int width = 640;  ///< Of screenshots.
    int height = 360;
    const char* recording = nullptr;  ///< The file of a `play` line.
};

/// `path` is for messages. The script's texts are kept in `arena`.
bool parse_input_script(Bytes text, const char* path, Arena& arena, InputScript& script, Error& error);

/// Reads "1280x720". Each side is from 1 to 16,384.
bool parse_size(const char* text, int& width, int& height);

}  // namespace rondo
