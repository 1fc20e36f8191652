// What `state` shows, and how arena blocks, unions and namespaces come through a reload.
#include <gmock/gmock.h>

#include "support/game.h"

namespace rondo::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

TEST(State, ABlockMigratesWhileOnlyItsHandleIsLeftAndGoesOnlyWithThat) {
    for (const std::string compiler : {"g++", "clang++"}) {
        const GameFolder game(R"(struct Tile { int kind = 1; };
            struct Game { ArenaBlock<Tile> tiles; };
            void start(World& world, Game& game) { block_items(world, game.tiles = push_block<Tile>(world, 2))[0].kind = 42; })");
        game.write("rondo.toml", "[build]\ncompiler = '" + compiler + "'");
        RunningGame running(game);
        const auto save = [&](const std::string& code) { game.write("src/game.cpp", game_source(code)); };
        running.expect("started");

        const std::string holder = "struct Tile; struct Game { ArenaBlock<Tile> tiles; };";
        const std::string tiles = R"("tiles":[{"kind":42,"light":7},{"kind":1,"light":7}])";
        save(holder + "struct Tile { int kind = 1; int light = 7; };");
        EXPECT_THAT(running.expect("reloaded").line, HasSubstr(tiles));
        save(holder);
        EXPECT_THAT(running.expect("build_failed").line,
                    AllOf(HasSubstr("Game.tiles holds a block of Tile"), HasSubstr(tiles)));
        save("struct Game {};");
        running.expect("reloaded");
        running.expect_log("removed Game.tiles, dropped 1 block of Tile");
        running.stop();
    }
}

TEST(State, ABlockIsRefusedNewFieldsWhoseDefaultsAreNotInTheBuild) {
    const GameFolder game("struct Tile; struct Game { ArenaBlock<Tile> tiles; }; void start(World&, Game&);");
    const std::string tile = "#include <rondo/rondo.h>\nusing namespace rondo; struct Tile { int kind = 1; ";
    const std::string start = "void start(World& world, Game& game) { ";
    game.write("src/tile.cpp", tile + "}; struct Game { ArenaBlock<Tile> tiles; };" + start +
                                   "game.tiles = push_block<Tile>(world, 1); }");
    RunningGame running(game);
    running.expect("started");
    game.write("src/tile.cpp",
               tile + "int light = 7; }; struct Game; struct Room { Tile floor; };" + start + "Array<Room, 1>(); }");
    EXPECT_THAT(running.expect("build_failed")["message"],
                HasSubstr("Tile has changed, but its defaults are not in the build"));
    running.stop();
}

TEST(State, AScriptSeesIntoBlocksAndStandardTypes) {
    const GameFolder game(R"(#include <optional>
        struct Node { int value = 5; ArenaBlock<Node> next; };
        struct Shape { int kind; union { int radius = 3; Vec2 size; }; };
        struct Game { ArenaBlock<Node> ring, freed; char board[3] = {0, 0, 1}; std::optional<Vec2> goal; Array<Shape, 2> shapes; Shape last; };
        void start(World& world, Game& game) {
            game.ring = push_block<Node>(world, 2);
            block_items(world, game.ring)[1] = {8, game.ring};
            free_block(world, game.freed = push_block<Node>(world, 1));
            game.goal = Vec2{1, 2};
            add(game.shapes);
        })");
    game.write("tests/look.txt",
               "1 expect ring.count == 2\n1 expect ring[1].value == 8\n1 expect ring[0].next == null\n"
               "1 expect ring[1].next.generation == 1\n1 expect freed == null\n1 expect board[2] == 1\n"
               "1 expect goal.y == 2\n1 expect shapes[0].radius == 3\n1 expect last.radius == 3\n");
    const Outcome outcome = game.rondo("test");
    EXPECT_THAT(outcome.output, HasSubstr("1 passed, 0 failed")) << outcome.errors;
}

TEST(State, ANewFieldThatCannotHaveItsDefaultIsReported) {
    const GameFolder game(R"(#include <optional>
        struct Boss { int health = 3; };
        struct Game { std::optional<Boss> boss; };
        void start(World&, Game& game) { game.boss = Boss{9}; })");
    RunningGame running(game);
    running.expect("started");
    game.edit("health = 3;", "health = 3; int armor = 5;");
    EXPECT_THAT(running.expect("reloaded").line, HasSubstr(R"("boss":{"health":9,"armor":0})"));
    running.expect_log("added Boss.armor; inside a std::optional or std::variant, the new fields of Boss are zero");
    running.stop();
}

TEST(State, TextThatMayDangleGetsOneWarning) {
    const GameFolder game(R"(struct Game { const char* title = "fine"; const char* label; };
        void start(World&, Game& game) { Scratch scratch; game.label = format_text(scratch, "%d", 1); })");
    const std::string errors = game.play(2).errors;
    EXPECT_THAT(errors, HasSubstr("Game.label points at text that is not one of the game's literals"));
    EXPECT_EQ(errors.find("points at text"), errors.rfind("points at text"));
}

TEST(State, AGameInItsOwnNamespaceMayUseRondosNames) {
    const GameFolder game("");
    game.write("src/game.cpp", R"(#include <rondo/rondo.h>
        namespace mine {
        using namespace rondo;
        struct Touch { int count = 1; };
        struct Color { Touch touch; Pool<Touch, 2> pool; ArenaBlock<Touch> block; Vec2 place; };
        void rumble(World& world, Color& game) { add(game.pool, {2}); game.block = push_block<Touch>(world, 1); }
        RONDO_GAME(Color, .start = rumble)
        })");
    RunningGame running(game);
    running.expect("started");
    game.edit("int count = 1;", "int count = 1; int age = 4;");
    EXPECT_THAT(
        running.expect("reloaded").line,
        HasSubstr(R"({"touch":{"count":1,"age":4},"pool":[{"count":2,"age":4}],"block":[{"count":1,"age":4}],)"));
    running.expect_log("added mine::Touch.age");
    game.edit("RONDO_GAME(Color, .start = rumble)\n        }", "}\nRONDO_GAME(mine::Color, .start = mine::rumble)");
    running.expect("reloaded");
    running.stop();
}

}  // namespace
}  // namespace rondo::test
