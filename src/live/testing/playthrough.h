// One test: a script, a recording, or a script that plays a recording.
#pragma once

#include "formats/input_script.h"
#include "formats/recording.h"
#include "live/live_game.h"
#include "live/testing/runner.h"

namespace rondo {

struct GameTest {
    fs::path path;
    std::string name;  ///< Its path from the project's folder.
    Arena arena = reserve_arena(4096 * megabyte, "test");
    Bytes file = {};
    InputScript script = {};
    fs::path recording_path = {};  ///< Empty if it has none.
    Recording recording = {};
    std::vector<std::string> complaints = {};  ///< It has passed if there are none.
    bool was_blessed = false;

    ~GameTest() { release_arena(arena); }
};

/// Reads the file, and the recording that it plays. A failure becomes a complaint.
void load_test(GameTest& test);

/// Restarts `game` and plays the test to its end.
void play_test(GameTest& test, LiveGame& game, const Project& project, const TestOptions& options);

}  // namespace rondo
