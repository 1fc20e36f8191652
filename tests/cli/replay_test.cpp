#include <gmock/gmock.h>

#include "support/game.h"

namespace rondo::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

/// A game that leans on every part of the simulation, with a recording from the first release.
struct Swarm : GameFolder {
    Swarm() : GameFolder("") {
        fs::copy(source_dir / "tests/cli/swarm", path,
                 fs::copy_options::recursive | fs::copy_options::overwrite_existing);
    }
    Outcome replay(const std::string& file, const Words& environment = {}) const {
        return rondo("replay", {file, "--headless", "--json"}, environment);
    }
};

TEST(Replay, GivesTheRecordedStateAndHash) {
    const Swarm game;
    const Outcome run = game.play(200, {"--input", "input.txt", "--seed", "77", "--record", "run.rec"});
    const Outcome replay = game.replay("run.rec");
    EXPECT_EQ(replay.status, 0);
    EXPECT_EQ(replay.errors, "");
    EXPECT_EQ(replay.output, run.output);
    EXPECT_NE(last_event(game.play(200, {"--seed", "77"}))["hash"], last_event(run)["hash"]);
    EXPECT_LT(fs::file_size(game.path / "run.rec"), 1000);
}

TEST(Replay, AReleasedRecordingHasOneHashWithEveryCompiler) {
    const Swarm game;
    for (const char* build : {"optimize = false", "optimize = true", "optimize = true\nflags = ['-march=native']"}) {
        game.write("rondo.toml", std::string("[build]\n") + build);
        for (const char* compiler : {"CXX=g++", "CXX=clang++"}) {
            const Outcome replay = game.replay(source_dir / "tests/formats/samples/recording_1.rec", {compiler});
            EXPECT_EQ(replay.status, 0) << compiler << " " << build << "\n" << replay.errors;
            EXPECT_EQ(last_event(replay)["hash"], "c70377cfa55f0681");
        }
    }
}

TEST(Replay, WarnsOfOtherCodeAndContentAndNamesWhereItDiverges) {
    const Swarm game;
    game.play(200, {"--input", "input.txt", "--record", "run.rec"});
    game.edit("// Bees", "// The bees");
    const Outcome same = game.replay("run.rec");
    EXPECT_EQ(same.status, 0);
    EXPECT_THAT(same.errors, AllOf(HasSubstr("the code differs"), Not(HasSubstr("content"))));

    fs::create_directory(game.path / "assets");
    fs::copy(source_dir / "docs/images/showcase-2d.png", game.path / "assets");
    game.edit("    steer(", "    if (tick_count(world) == 100) random_bits(world);\n    steer(");
    const Outcome other = game.replay("run.rec");
    EXPECT_EQ(other.status, 1);
    EXPECT_THAT(other.errors,
                AllOf(HasSubstr("content of assets/ differs"), HasSubstr("run.rec: the replay diverges at tick 120")));
}

TEST(Replay, ARecordingCutShortByAKillPlaysToItsEnd) {
    const Swarm game;
    {
        RunningGame running(game, {"--headless", "--verbose", "--input", "input.txt", "--record", "run.rec"});
        running.expect_log("hive 1");
    }
    const Outcome replay = game.replay("run.rec");
    EXPECT_EQ(replay.status, 0);
    EXPECT_THAT(replay.errors, HasSubstr("cut short"));
    EXPECT_EQ(last_event(replay)["hives"], "1");
    const int ticks = static_cast<int>(last_event(replay).number("tick"));
    EXPECT_EQ(last_event(replay)["hash"], last_event(game.play(ticks, {"--input", "input.txt"}))["hash"]);
}

TEST(Replay, ADamagedRecordingGetsAClearError) {
    const Swarm game;
    std::string bytes = read_all(source_dir / "tests/formats/samples/recording_1.rec");
    bytes[bytes.size() / 2] ^= 1;
    game.write("bad.rec", bytes);
    EXPECT_EQ(game.replay("bad.rec").status, 1);
    EXPECT_THAT(game.replay("bad.rec").errors, HasSubstr("bad.rec: the recording is damaged"));
    EXPECT_THAT(game.replay("input.txt").errors, HasSubstr("input.txt: it is not a recording"));
}

TEST(Replay, ARunThatNeverStartsLeavesAnOlderRecordingAlone) {
    const GameFolder game("oops");
    game.write("run.rec", "older");
    EXPECT_EQ(game.play(1, {"--record", "run.rec"}).status, 1);
    EXPECT_EQ(read_all(game.path / "run.rec"), "older");
}

TEST(Replay, PlaysACrashToTheSameFault) {
    const Swarm game;
    game.edit("    steer(", "    RONDO_ASSERT(!key_pressed(input, Key::Space));\n    steer(");
    const Outcome run = game.play(200, {"--input", "input.txt", "--record", "crash.rec"});
    const Outcome replay = game.replay("crash.rec");
    EXPECT_EQ(replay.status, 1);
    EXPECT_EQ(last_event(replay)["event"], "faulted");
    EXPECT_EQ(replay.output, run.output);
}

constexpr const char* jumper = R"(enum class Mode { Ground, Air };
struct Game { Vec2 position; int jumps; Mode mode; Array<int, 4> heights; String<8> name = "a b"; };
void tick(World&, Game& game, const Input& input) {
    if (!key_pressed(input, Key::Space)) return;
    game.position.y += 1.5f;
    game.mode = Mode::Air;
    add(game.heights, ++game.jumps * 10);
}
void draw(Canvas& canvas, const World&, const Game& game) { draw_rect(canvas, {.center = game.position}); })";

TEST(Tests, CheckValuesAndSayWhichLineFailed) {
    const GameFolder game(jumper);
    game.write("tests/good.txt",
               "5 key space down\n5 expect jumps == 0\n6 expect jumps == 1\n6 expect mode == Air\n"
               "6 expect position.y == 1.4 within 0.2\n6 expect heights[0] >= 10\n6 expect heights.count != 0\n"
               "6 expect name == \"a b\"\n6 expect position == {\"x\":0,\"y\":1.5}\n");
    game.write("tests/bad.txt", "1 expect jumps == 4\n1 expect jump < 1\n1 expect heights[0] == 1\n");
    game.write("tests/garbled.txt", "1 kye space down\n");
    const Outcome run = game.rondo("test");
    EXPECT_EQ(run.status, 1);
    EXPECT_THAT(run.output, AllOf(HasSubstr("tests/bad.txt:1: at tick 1, jumps is 0, but should be 4"),
                                  HasSubstr("did you mean jumps?"), HasSubstr("heights[0] is out of range"),
                                  HasSubstr("tests/garbled.txt:1: expected key"), HasSubstr("ok      tests/good.txt"),
                                  testing::EndsWith("\n1 passed, 2 failed\n")));
    EXPECT_EQ(game.rondo("test", {"--only", "good"}).status, 0);
}

TEST(Tests, BlessingTakesValuesAndScreenshotsAndKeepsTheRestOfTheFile) {
    const GameFolder game(jumper);
    game.write(
        "tests/jump.txt",
        "size 160x90\r\n0 key space down\r\n9 expect position.y ==  # up\r\n9 expect jumps == 7\r\n9 screenshot\r\n");
    EXPECT_THAT(game.rondo("test").output, AllOf(HasSubstr("--bless"), HasSubstr("0 passed, 1 failed")));
    EXPECT_EQ(game.rondo("test", {"--bless"}).status, 0);
    EXPECT_EQ(read_all(game.path / "tests/jump.txt"),
              "size 160x90\r\n0 key space down\r\n9 expect position.y == 1.5  # up\r\n9 expect jumps == 1\r\n9 "
              "screenshot\r\n");
    EXPECT_THAT(game.rondo("test").output, HasSubstr("1 passed, 0 failed"));

    game.edit(".center = game.position", ".center = game.position, .color = rgb(0xff0000)");
    EXPECT_THAT(game.rondo("test").output,
                AllOf(HasSubstr("81 pixels differ from jump-9.png"), HasSubstr("0 passed, 1 failed")));
    EXPECT_TRUE(fs::exists(game.path / ".rondo/failed/jump-9.png"));
}

TEST(Tests, RecordingsSurviveOrdinaryEditsUnlessHashesAreAskedFor) {
    const GameFolder game(jumper);
    game.write("jump.txt", "3 key space down\n");
    game.write("tests/checked.txt", "play checked.rec\n20 expect jumps == 1\n");
    game.play(20, {"--input", "jump.txt", "--record", "tests/bare.rec"});
    fs::copy(game.path / "tests/bare.rec", game.path / "tests/checked.rec");
    EXPECT_THAT(game.rondo("test", {"--hashes"}).output, HasSubstr("2 passed, 0 failed"));

    game.edit("int jumps;", "int jumps; int lives = 3;");
    EXPECT_THAT(game.rondo("test").output, HasSubstr("2 passed, 0 failed"));
    EXPECT_THAT(game.rondo("test", {"--hashes"}).output,
                AllOf(HasSubstr("diverges at tick 0"), HasSubstr("0 passed, 2 failed")));
}

TEST(Tests, AFaultFailsOneTestAndTheOthersStillRun) {
    const GameFolder game(jumper);
    std::string presses;
    for (int tick = 0; tick < 5; ++tick)
        presses += std::to_string(tick) + " key space down\n" + std::to_string(tick) + " key space up\n";
    game.write("tests/a.txt", presses);
    game.write("tests/b.txt", "5 hash\n");
    EXPECT_THAT(game.rondo("test", {"--bless"}).output,
                AllOf(HasSubstr("faulted at tick 4\nsrc/game.cpp:7: an Array of 4 elements is full"),
                      HasSubstr("1 passed, 1 failed")));
    EXPECT_EQ(read_all(game.path / "tests/b.txt"), "5 hash " + last_event(game.play(5))["hash"] + "\n");
}

}  // namespace
}  // namespace rondo::test
