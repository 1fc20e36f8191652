// A session in this process, which a test drives a tick at a time.
#pragma once

#include <gtest/gtest.h>

#include "live/conduct.h"
#include "support/game.h"

namespace rondo::test {

inline void copy_showcase(const GameFolder& folder) {
    for (const char* part : {"src", "assets", "rondo.toml"}) {
        fs::copy(source_dir / "examples/showcase" / part, folder.path / part,
                 fs::copy_options::recursive | fs::copy_options::overwrite_existing);
    }
}

struct Playing {
    const GameFolder& folder;
    RunOptions options;
    Project project;
    std::unique_ptr<Session> owned{new Session{project, options}};
    Session& session = *owned;
    LiveGame& game = session.game;

    /// Returns once the game is at tick 0.
    explicit Playing(const GameFolder& game_folder, const RunOptions& run_options = {.headless = true})
        : folder(game_folder), options(run_options) {
        Error error;
        RONDO_ASSERT(open_project(project, folder.path, error));
        EXPECT_TRUE(open_session(session, error)) << error.message;
        wait_for([&] { return game.has_started; });
    }
    ~Playing() { close_session(session); }

    void wait_for(const std::function<bool()>& condition) {
        eventually([&] { return take_finished_work(session), condition() || session.build_trouble; });
        if (session.build_trouble) panic("%s", session.build_trouble->message.c_str());
    }
    /// Saves a change, and waits until it is live.
    void edit(std::string_view from, std::string_view to) {
        const fs::path before = game.library->copy;
        folder.edit(from, to);
        wait_for([&] { return game.library->copy != before; });
    }
    void run(int64_t ticks) {
        for (int64_t i = 0; i < ticks; ++i) advance(session);
    }
    Event state() const {
        TemporaryArena arena;
        ByteWriter writer = {arena};
        print_state(writer, game.simulation);
        return {string_of(written_bytes(writer))};
    }
};

}  // namespace rondo::test
