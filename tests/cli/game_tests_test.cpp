// `rondo test`.
#include <gmock/gmock.h>

#include "support/game.h"

namespace rondo::test {
namespace {

using testing::AllOf;
using testing::EndsWith;
using testing::HasSubstr;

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

TEST(Tests, RefuseWhatIsNotNearAndWhatCouldNeverBe) {
    const GameFolder game(R"(#include <optional>
        enum class Mode { Ground, Air };
        struct Game { std::optional<Mode> next; float tiny = 9e-5f, big = 5000.4f, sum = 1.9999998f; Mode mode; int score; bool on; Vec2 p = {1, 0}; ArenaBlock<int> block; };)");
    const std::pair<std::string, std::string> failures[] = {
        {"tiny == 1e-05", "but should be 1e-05"},
        {"big == 5000", "but should be 5000"},
        {"mode != Airr", "Airr is not an enumerator of Mode; did you mean Air?"},
        {"next != Sea", "Sea is not an enumerator"},
        {"mode != 0", "but should be != 0"},
        {"score != 98x", "\"98x\" is not a number"},
        {"score != 9,5", "9,5 is not a value"},
        {"on != 0", "0 is not true or false"},
        {"p != {\"x\": 1}", "name every field"},
        {"p != {\"x\": 1, \"z\": 0}", "has no field z"},
        {"p != [1, 0]", "is not an object"},
        {"block[0] == 1", "the state has no block[0]\n"},
        {"score ==\xc2\xa0 0", "no-break space"}};
    int count = 0;
    for (const auto& [check, complaint] : failures)
        game.write("tests/" + std::to_string(count++) + ".txt", "0 expect " + check);
    game.write("tests/good.txt",
               "0 expect sum == 2\n0 expect p == {\"x\": 1.1, \"y\": 0} within 0.2 # near\n"
               "0 expect mode != Air\n0 expect mode == 0\n0 expect next == null\n0 text a\xc2\xa0z\n0 loading 0.5\n");
    const std::string output = game.rondo("test").output;
    for (const auto& [check, complaint] : failures) EXPECT_THAT(output, HasSubstr(complaint)) << check;
    EXPECT_THAT(output, AllOf(HasSubstr("ok      tests/good.txt"), EndsWith("\n1 passed, 13 failed\n")));
}

TEST(Tests, AScreenshotCatchesOneDigitOrOneSmallBall) {
    const GameFolder game(R"(struct Game {};
        void draw(Canvas& canvas, const World&, const Game&) {
            begin_screen(canvas);
            draw_text(canvas, {.text = "Score: 120", .position = {100, 100}, .size = 20});
            draw_circle(canvas, {.center = {300, 300}, .radius = 3});
        })");
    game.write("tests/look.txt", "0 screenshot\n");
    EXPECT_EQ(game.rondo("test", {"--bless"}).status, 0);
    game.edit("120", "128");
    EXPECT_THAT(game.rondo("test").output, HasSubstr("pixels differ"));
    game.edit("128", "120");
    game.edit("draw_circle", "if (false) draw_circle");
    EXPECT_THAT(game.rondo("test").output, HasSubstr("pixels differ"));
}

TEST(Tests, TheSummaryIsAlwaysThereAndCountsOnlyTests) {
    const GameFolder game(R"(extern "C" int printf(const char*, ...); int calls; struct Game {};
        void tick(World&, Game&, const Input&) { printf("call %d", ++calls); })");
    game.write("tests/a.txt", "1 end\n");
    game.write("tests/b.script", "1 end\n");
    game.write("tests/run.sh", "#!/bin/sh\nrondo test\n");
    const Outcome run = game.rondo("test");
    EXPECT_EQ(run.output, "ok      tests/a.txt\nok      tests/b.script\n2 passed, 0 failed\n");
    EXPECT_THAT(run.errors, AllOf(HasSubstr("tests/run.sh: skipped"), HasSubstr("calls is a writable global")));

    const Outcome typo = game.rondo("test", {"--only", "typo"});
    EXPECT_EQ(typo.status, 1);
    EXPECT_THAT(typo.errors, HasSubstr("no test has \"typo\""));
    game.edit("int calls;", "");
    const Outcome broken = game.rondo("test");
    EXPECT_EQ(broken.status, 1);
    EXPECT_EQ(broken.output, "0 passed, 2 failed\n");
}

}  // namespace
}  // namespace rondo::test
