// Layouts of real libraries, and migration from one build to the next.
#include <gmock/gmock.h>

#include <set>

#include "compile/game_library.h"
#include "layout/hash_value.h"
#include "layout/migration.h"

namespace rondo::test {
namespace {

using testing::HasSubstr;

constexpr const char* every_kind = R"(#include <bitset>
#include <optional>
#include <variant>
enum class Side : signed char { Left = -1, Right };
template <class T, unsigned N, Side S> struct Wrapped { T inner[N] = {}; };
typedef struct { short old_style; } Plain;
struct __attribute__((packed)) Tight { char tag = 1; float odd = 2.5f; unsigned wide : 30 = 123456789; int low : 5 = -3; };
struct Base { long id = -4; };
struct Node { Handle<Node> next; ArenaBlock<Node> children; };
struct Game : Base {
    static constexpr int not_a_field = 1;
    Wrapped<unsigned long, 2, Side::Left> wrapped = {{7, 8}};
    Side side = Side::Left;
    Plain plain = {5};
    Tight tight;
    struct { bool anonymous; };
    struct { int x = 6; } unnamed;
    unsigned char grid[2][2] = {{1, 2}, {3, 4}};
    Array<String<3>, 2> names = {{"ab"}};
    Pool<Node, 2> nodes;
    Handle<struct Unknown> unknown;
    void (Base::*method)() = nullptr;
    const char* title = "text";
    __int128 huge = 255;
    std::optional<Base> maybe = Base();
    std::variant<long, Base> either = Base();
    std::bitset<2> bits = 2;
};
STATE(Game)
)";

TEST(ReadLayout, GivesTheSameTypesAndHashFromEveryToolchain) {
    std::set<std::set<std::pair<std::string, uint64_t>>> tables;
    std::set<uint64_t> hashes;
    for (const Toolchain& toolchain : every_toolchain()) {
        SCOPED_TRACE(toolchain);
        GameLibrary library({{"game.cpp", every_kind}}, toolchain);
        ASSERT_STREQ(library.error.message, "");
        const void* game = library.push_default(library.state_type());
        EXPECT_EQ(library.json(library.state_type(), game),
                  R"({"id":-4,"wrapped":{"inner":[7,8]},"side":"Left","plain":{"old_style":5},)"
                  R"("tight":{"tag":1,"odd":2.5,"wide":123456789,"low":-3},"anonymous":false,"unnamed":{"x":6},)"
                  R"("grid":[[1,2],[3,4]],"names":["ab"],"nodes":[],"unknown":{"index":0,"generation":0},)"
                  R"json("method":null,"title":"(pointer)","huge":"ff000000000000000000000000000000",)json"
                  R"("maybe":{"id":-4},"either":{"Base":{"id":-4}},"bits":[false,true]})");
        EXPECT_TRUE(find_type_named(library.layout, "Wrapped<unsigned long, 2, -1>"));
        EXPECT_EQ(find_type_named(library.layout, "rondo::ArenaBlock<Node>")->target,
                  find_type_named(library.layout, "Node"));

        std::set<std::pair<std::string, uint64_t>> table;
        for (const Type* type : library.layout.types) table.emplace(type->name, type->traits.fingerprint);
        tables.insert(table);
        Hasher hasher;
        hash_value(hasher, library.state_type(), game);
        hashes.insert(finish_hash(hasher));
    }
    EXPECT_THAT(tables, testing::SizeIs(1));
    EXPECT_THAT(hashes, testing::SizeIs(1));
}

TEST(ReadLayout, TellsApartPrivateTypesOfOneName) {
    for (const char* compiler : {"g++", "clang++"}) {
        GameLibrary library({{"a.cpp", "namespace { struct Item { int a = 1; }; }\nSTATE(Item)"},
                             {"b.cpp",
                              "namespace { struct Item { int b = 2; }; }\n"
                              "EXPORT uint64_t other_key() { return detail::describe<Item>(); }"}},
                            {compiler});
        const Type& other = *find_type(library.layout, library.find_function<uint64_t()>("other_key")());
        EXPECT_EQ(library.json(library.state_type(), library.push_default(library.state_type())), R"({"a":1})");
        EXPECT_EQ(library.json(other, library.push_default(other)), R"({"b":2})");
    }
}

TEST(ReadLayout, RefusesTwoDefinitionsOfOneType) {
    const GameLibrary library({{"a.cpp", "struct Item { int a; };\nSTATE(Item)"},
                               {"b.cpp", "\nstruct Item { float b; };\nArray<Item, 2> items;"}});
    EXPECT_THAT(library.error.message, HasSubstr("b.cpp:2: the game has two different types called Item"));
}

TEST(ReadLayout, SaysWhatIsWrongWithAFile) {
    GameLibrary library({{"game.cpp", "STATE(int)"}});
    const auto read = [&](const fs::path& path) {
        EXPECT_FALSE(read_layout(path.c_str(), library.arena, library.layout, library.error));
        return std::string(library.error.message);
    };
    const fs::path other = library.folder.path / "other.so";
    EXPECT_THAT(read(other), HasSubstr("other.so: no such file"));
    write_all(other, read_all(library.path).substr(0, 3000));
    EXPECT_THAT(read(other), HasSubstr("other.so: its debug information cannot be read"));
    ASSERT_EQ(run_program({"strip", "-o", other, library.path}).status, 0);
    EXPECT_THAT(read(other), HasSubstr("other.so: has no debug information"));
}

struct Reload {
    GameLibrary before;
    GameLibrary after;
    Migration& migration;

    Reload(const std::string& old_source, const std::string& new_source)
        : before({{"game.cpp", old_source}}),
          after({{"game.cpp", new_source}}),
          migration(
              plan_migration(before.arena, before.state_type(), after.layout, after.state_type(), after.records())) {}

    /// The last of `count` old default values, once migrated.
    std::string migrate(const Type& from, const Type& to, int count = 1) {
        char* values = static_cast<char*>(after.push_default(to, count));
        Error error;
        if (!migrate_value(migration, from, before.push_default(from, count), to, values, count, error))
            return error.message;
        return after.json(to, values + (count - 1) * to.size);
    }

    std::string migrate_block(const char* old_name, ArenaBlock<void> block) {
        const Type& from = *find_type_named(before.layout, old_name);
        const Type* to = find_block_type(migration, from, block);
        return to ? to->name + (" " + migrate(from, *to, 3)) : "gone";
    }
};

TEST(Reload, SaysInOneLineWhatChanged) {
    const Reload reload(R"(
        enum class Mode { Menu, Play, Over };
        struct Enemy { int age; int health; };
        struct Game { int speed; Array<Enemy, 4> enemies; Mode mode; struct { int x, y; } player; unsigned lives : 2; };
        STATE(Game))",
                        R"(
        enum class Mode { Title, Pause, Play, Over };
        struct Enemy { int health; };
        struct Game { int score; float speed; Array<Enemy, 8> enemies; Mode mode; struct { int y, x; } player; unsigned lives : 3; };
        STATE(Game))");
    EXPECT_STREQ(describe_changes(reload.migration),
                 "added Game.score, Game.speed int to float, Game.enemies Array<Enemy, 4> to Array<Enemy, 8>, "
                 "Game.lives unsigned int:2 to unsigned int:3, removed Enemy.age, added Mode::Pause, "
                 "renamed Mode::Menu to Title, renumbered Mode, reordered Game.player");
    EXPECT_FALSE(same_layouts(reload.before.layout, reload.after.layout));
}

TEST(Reload, FindsNoChangeInNewDefaultsAndCode) {
    const Reload reload("struct Game { int lives = 3; };\nSTATE(Game)",
                        "struct Game { int lives = 5; void die() { --lives; } };\nSTATE(Game)");
    EXPECT_STREQ(describe_changes(reload.migration), "");
    EXPECT_TRUE(same_layouts(reload.before.layout, reload.after.layout));
}

TEST(Reload, FindsEachBlocksNewTypeByItsFieldOrElseByName) {
    Reload reload(R"(
        struct Cell { int kind = 1; };
        struct Loose { int a = 2; };
        struct Dropped { int b; };
        struct Game { ArenaBlock<Cell> cells = {0, 1}; ArenaBlock<int> heights = {1, 2}, counts = {2, 3}; };
        void use(World& world) { push_block<Cell>(world, 1), push_block<Loose>(world, 1), push_block<Dropped>(world, 1); }
        STATE(Game))",
                  R"(
        struct Tile { int light = 9; int kind; };
        struct Loose { float a; };
        struct State { ArenaBlock<Tile> cells; ArenaBlock<float> heights; ArenaBlock<int> counts; };
        void use(World& world) { push_block<Tile>(world, 1), push_block<Loose>(world, 1); }
        STATE(State))");
    EXPECT_THAT(reload.migrate(reload.before.state_type(), reload.after.state_type()),
                HasSubstr(R"("heights":{"index":1,"generation":2})"));
    EXPECT_EQ(reload.migrate_block("Cell", {0, 1}), R"(Tile {"light":9,"kind":1})");
    EXPECT_EQ(reload.migrate_block("Cell", {7, 7}), R"(Tile {"light":9,"kind":1})");
    EXPECT_EQ(reload.migrate_block("int", {1, 2}), "float 0");
    EXPECT_EQ(reload.migrate_block("int", {2, 3}), "int 0");
    EXPECT_EQ(reload.migrate_block("Loose", {3, 4}), R"(Loose {"a":2})");
    EXPECT_EQ(reload.migrate_block("Dropped", {4, 5}), "gone");
    EXPECT_THAT(describe_changes(reload.migration),
                testing::AllOf(HasSubstr("renamed Game to State"), HasSubstr("added Tile.light")));
}

}  // namespace
}  // namespace rondo::test
