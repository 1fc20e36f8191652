#include <gmock/gmock.h>

#include "base/sanitizer.h"
#include "support/game.h"

namespace rondo::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

// It logs the version of its code when that changes, and counts ticks through every reload.
constexpr const char* counter = R"(struct Game { int ticks; int seen; };
int version();
void tick(World&, Game& game, const Input&) {
    ++game.ticks;
    if (game.seen != version()) log_info("version %d.", game.seen = version());
})";

std::string version(int number) { return "int version() { return " + std::to_string(number) + "; }\n"; }

struct Counter : GameFolder {
    explicit Counter(const std::string& name = "game") : GameFolder(counter, name) {
        write("src/version.cpp", version(1));
    }
};

void expect_state_kept(const Event& event) {
    EXPECT_GT(event.number("tick"), 0);
    EXPECT_EQ(event["ticks"], event["tick"]);
}

TEST(Reload, KeepsStateThroughEveryWayOfSaving) {
    const Counter game("caf\xc3\xa9 $1, #2 game");
    RunningGame running(game);
    running.expect("started");
    running.expect_log("version 1.");

    game.write("src/version.cpp", version(2));
    expect_state_kept(running.expect("reloaded"));
    running.expect_log("version 2.");

    game.write("src/.version.cpp.swp", version(3));
    fs::rename(game.path / "src/.version.cpp.swp", game.path / "src/version.cpp");
    running.expect_log("version 3.");

    fs::rename(game.path / "src/version.cpp", game.path / "src/version.cpp~");
    game.write("src/version.cpp", version(4));
    running.expect_log("version 4.");

    for (int number = 10; number <= 40; ++number) game.write("src/version.cpp", version(number));
    running.expect_log("version 40.");

    game.write("src/new f\xc3\xb6lder/new file.cpp", version(5));
    fs::remove(game.path / "src/version.cpp");
    running.expect_log("version 5.");
    game.write("src/new f\xc3\xb6lder/new file.cpp", version(6));
    running.expect_log("version 6.");

    expect_state_kept(running.stop());
    EXPECT_THAT(read_all(game.path / "compile_commands.json"),
                AllOf(HasSubstr("new file.cpp"), Not(HasSubstr("version.cpp"))));
    EXPECT_TRUE(fs::is_empty(game.path / ".rondo/loaded"));
}

TEST(Reload, FollowsHeadersAndSettings) {
    const Counter game;
    game.write("src/near one.h", "constexpr int near = 100;");
    game.write("../far.h", "constexpr int far = 10;");
    game.write("src/version.cpp",
               "#include \"near one.h\"\n#include \"../../far.h\"\nint version() { return near + far + FLAG; }");
    game.write("rondo.toml", "[build]\nflags = ['-DFLAG=1']");
    RunningGame running(game);
    running.expect_log("version 111.");
    game.edit("100", "200", "src/near one.h");
    running.expect_log("version 211.");
    game.edit("10", "20", "../far.h");
    running.expect_log("version 221.");
    game.edit("=1", "=2", "rondo.toml");
    running.expect_log("version 222.");
    expect_state_kept(running.stop());
}

TEST(Reload, TheLastGoodCodeRunsWhileTheBuildIsBroken) {
    const Counter game;
    RunningGame running(game);
    running.expect("started");
    running.expect_log("version 1.");

    game.write("src/version.cpp", "int version() { return oops; }");
    const Event failure = running.expect("build_failed");
    EXPECT_THAT(failure["message"], AllOf(HasSubstr("src/version.cpp:1"), HasSubstr("oops")));
    running.expect_log("oops");

    game.write("src/version.cpp", "");
    const Event link_failure = running.expect("build_failed");
    EXPECT_THAT(link_failure["message"], HasSubstr("version()"));
    EXPECT_GT(link_failure.number("ticks"), failure.number("ticks"));

    game.write("src/version.cpp", version(2));
    running.expect("reloaded");
    game.write("rondo.toml", "[windw]");
    EXPECT_THAT(running.expect("build_failed")["message"], HasSubstr("rondo.toml:1"));
    game.write("rondo.toml", "");
    running.expect("reloaded");
    expect_state_kept(running.stop());
}

TEST(Reload, MakingAMissingHeaderOutsideSrcBuildsAgain) {
    for (const char* compiler : {"CXX=g++", "CXX=clang++"}) {
        const GameFolder game("struct Game {};");
        game.write("rondo.toml", "[build]\nflags = ['-Ivendor']");
        game.write("src/more.cpp", "#include \"../common/near.h\"\n#include <far.h>\n");
        RunningGame running(game, {"--headless"}, {compiler});
        running.expect("build_failed");
        game.write("common/near.h", "");
        running.expect("build_failed");
        game.write("vendor/far.h", "");
        running.expect("started");
    }
}

TEST(Reload, AGameThatNeverBuiltStartsOnceItDoes) {
    const Counter game;
    game.write("src/version.cpp", "oops");
    RunningGame running(game);
    running.expect("build_failed");
    game.write("src/version.cpp", version(1));
    running.expect("started");
    running.stop();
}

struct Footprint {
    long resident_kb = 0;
    long open_files = 0;
    long mapped_libraries = 0;
};

long count_entries(const fs::path& folder) {
    return std::distance(fs::directory_iterator(folder), fs::directory_iterator());
}

Footprint measure(const RunningGame& running) {
    const fs::path process = "/proc/" + std::to_string(running.program.process.id);
    const std::string status = read_all(process / "status");
    Footprint footprint = {std::stol(status.substr(status.find("RssAnon:") + 8)), LONG_MAX, 0};
    // The checks that follow a reload open files for a moment.
    int looks = 0;
    eventually([&] {
        footprint.open_files = std::min(footprint.open_files, count_entries(process / "fd"));
        return ++looks == 50;
    });
    for (const Event& line : events_in(read_all(process / "maps"))) {
        footprint.mapped_libraries +=
            line.line.find("/loaded/") != std::string::npos && line.line.find("r-xp") != std::string::npos;
    }
    return footprint;
}

TEST(Reload, TwoHundredLeaveMemoryAndFilesFlat) {
    const Counter game;
    RunningGame running(game);
    running.expect("started");
    Footprint early;
    for (int number = 2; number <= 220 && !HasFailure(); ++number) {
        game.write("src/version.cpp", version(number));
        running.expect("reloaded");
        if (number == 20) early = measure(running);
    }
    const Footprint late = measure(running);
    EXPECT_EQ(late.open_files, early.open_files);
    EXPECT_EQ(late.mapped_libraries, 1);
    EXPECT_EQ(count_entries(game.path / ".rondo/loaded"), 1);
    // The sanitizer holds on to freed memory, and has its own check for leaks at the end.
    EXPECT_TRUE(has_address_sanitizer || late.resident_kb - early.resident_kb < 1024)
        << early.resident_kb << " to " << late.resident_kb;
    expect_state_kept(running.stop());
}

TEST(Reload, CopiesLeftByAKilledRunAreRemoved) {
    const Counter game;
    RunningGame(game).expect("started");
    EXPECT_EQ(count_entries(game.path / ".rondo/loaded"), 1);
    game.play(1);
    EXPECT_EQ(count_entries(game.path / ".rondo/loaded"), 0);
}

TEST(Reload, GdbBreaksInNewCodeAndMayHoldItForLong) {
    const Counter game;
    game.write("next.cpp", "int added(int number) {\n    return number + 1;\n}\nint version() { return added(41); }\n");
    game.write("commands.gdb",
               "set breakpoint pending on\ntbreak tick\nrun\nshell cp next.cpp src/version.cpp\n"
               "tbreak added\ncontinue\nbacktrace 2\nshell sleep 3\nbreak version.cpp:2\ncontinue\ncontinue\nkill\n");
    const Outcome run =
        run_program({"gdb", "-batch", "-nx", "-x", "commands.gdb", "--args", rondo_path, "run", "--headless"},
                    {"DEBUGINFOD_URLS"}, game.path);
    EXPECT_THAT(run.output,
                AllOf(HasSubstr("added (number=41) at src/version.cpp:2"), HasSubstr("Breakpoint 3, added")))
        << run.errors;
    EXPECT_THAT(run.errors, AllOf(HasSubstr("version 42."), Not(HasSubstr("endless"))));
}

TEST(Migration, CarriesStateByNameAndSaysWhatChanged) {
    const GameFolder game(R"(enum class Mode { Menu, Play };
        struct Enemy { int health = 3; };
        struct Game { int score; Mode mode; int gone; Array<Enemy, 4> enemies; const char* name; };
        void start(World&, Game& game) { game = {7, Mode::Play, 1, {}, "first"}; add(game.enemies, {9}); })");
    RunningGame running(game);
    running.expect("started");
    game.write("src/game.cpp", game_source(R"(enum class Mode { Intro, Menu, Play };
        struct Enemy { float speed = 1.5f; int health = 3; };
        struct Game { const char* name; Array<Enemy, 8> enemies; Mode mode; float score; int lives = 5; };)"));
    EXPECT_EQ(running.expect("reloaded")["state"],
              R"({"name":"first","enemies":[{"speed":1.5,"health":9}],"mode":"Play","score":7,"lives":5})");
    running.expect_log("added Game.lives");
    running.expect_log("removed Game.gone");
    running.stop();
}

TEST(Migration, ARefusalNamesTheFieldAndKeepsTheOldCode) {
    const GameFolder game(R"(struct Game { int ticks; Array<int, 4> numbers = {{1, 2, 3}}; };
        void tick(World&, Game& game, const Input&) { ++game.ticks; })");
    RunningGame running(game);
    running.expect("started");
    game.edit("4> numbers = {{1, 2, 3}}", "2> numbers");
    const Event refusal = running.expect("build_failed");
    EXPECT_THAT(refusal["message"], AllOf(HasSubstr("Game.numbers"), HasSubstr("F5")));
    game.edit("2> numbers", "3> numbers");
    const Event reloaded = running.expect("reloaded");
    EXPECT_EQ(reloaded["numbers"], "[1,2,3]");
    EXPECT_GT(reloaded.number("ticks"), refusal.number("ticks"));
    running.stop();
}

TEST(GuardRails, WarnAfterEachBuild) {
    const GameFolder game(
        "#include <stdlib.h>\nstruct Game { int n; };\nvoid tick(World&, Game& game, const Input&) { game.n = 1; }");
    RunningGame running(game);
    running.expect("started");
    game.edit("game.n = 1;", "\nstatic int calls;\ngame.n = rand() + ++calls;");
    running.expect_log("warning: src/game.cpp:4");
    running.expect_log("warning: src/game.cpp:5");
    running.stop();
    EXPECT_THAT(game.play(1).errors, AllOf(HasSubstr("calls"), HasSubstr("rand")));
}

}  // namespace
}  // namespace rondo::test
