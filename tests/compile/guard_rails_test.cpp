// Warnings and source lines, from every toolchain.
#include <dlfcn.h>
#include <gmock/gmock.h>

#include "compile/game_library.h"

namespace rondo::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::FieldsAre;
using testing::HasSubstr;

constexpr const char* careless_game = R"(#include <chrono>
#include <math.h>
#include <stdlib.h>
#include "shared.h"
struct Cell { Cell* next; };
struct Game { void (*on_hit)(); Array<Span<int>, 2> views; ArenaBlock<Cell> cells; const char* name; };
STATE(Game)
int score;
static float speeds[40];
namespace ui { thread_local int focus; }
const int limit = 40;
struct Enemy { static int count; }; int Enemy::count = 1;
static int roll() { return rand(); }
EXPORT float tick(int i, float angle) {
    static int calls = 0;
    speeds[i] += ++calls + ++shared_count + ui::focus + roll();
    speeds[i + 1] = std::sin(angle);
    speeds[i + 2] = pow(speeds[i], i);
    speeds[i + 3] = std::chrono::steady_clock::now().time_since_epoch().count();
    auto later = [&] { return time(nullptr); };
    return speeds[later() % limit];
}
)";

constexpr const char* careless_other = R"(#include "shared.h"
extern "C" int clock();
static int roll() { return clock(); }
EXPORT int other() { return roll() + ++shared_count; }
)";

constexpr const char* sly_game =
    R"(struct Game { union { char small; int large; } mixed; union { int a; float b; } alike; };
STATE(Game)
struct Cache { mutable int hits, misses; }; struct Outer : Cache {};
struct Plain { int mutable_too; }; struct Owner { int* items; };
static const Outer caches[2] = {};
static int* const heap = new int;
EXPORT int& counter; int& counter = *new int;
static const Owner owner = {new int[4]};
static const int* const fixed = new int(3);
static const Plain plain = {*fixed};
EXPORT int tick(int i) { return caches[i].hits++ + ++*heap + ++counter + ++owner.items[i] + *fixed + plain.mutable_too; }
[[gnu::destructor]] static void tidy() { delete heap; delete &counter; delete[] owner.items; delete fixed; }
)";

constexpr const char* clean_game = R"(#include <math.h>
struct Image { uint64_t id; };
__attribute__((noinline)) Image load(const char* path) { return {detail::hash_name(path)}; }
__attribute__((noinline)) float log(Image image) { return image.id; }
struct Game { const char* name; Pool<Image, 2> images; Handle<Image> chosen; static constexpr int most = 3; };
STATE(Game)
static const Image hero = load("hero.png");
const Image frames[] = {load("a.png"), load("b.png")};
constexpr float gravity = 9.8f;
static const char* names[] = {"one", "two"};
static auto twice = [](float x) { return 2 * x; };
EXPORT float tick(Game& game, int i, float x) {
    static const Image sky = load("sky.png");
    const Image* frame = frames;
    Array<const Image*, 2> nearby;
    add(nearby, i ? &sky : &hero);
    game.name = names[i];
    return twice(std::sqrt(x)) + floorf(x) + fmodf(x, gravity) + log(*nearby[0]) + log(frame[i]) + __func__[i];
}
)";

constexpr const char* crashing_game = R"(struct Enemy {
    __attribute__((always_inline)) void* strike() { return where(); }
    __attribute__((noinline)) static void* where() { asm volatile(""); return __builtin_return_address(0); }
};
namespace ai {
__attribute__((noinline)) void think(void** out) {
    *out = Enemy().strike();
}
}
EXPORT void tick(void** out) { ai::think(out); }
)";

Words warnings_of(const GameLibrary& library) {
    return check_library(library.path.c_str(), library.objects, library.layout, library.state_key(),
                         library.folder.path.c_str());
}

auto warns(const std::string& start, const std::string& advice) {
    return AllOf(testing::StartsWith(start), HasSubstr(advice));
}

struct DebugInfo : testing::TestWithParam<Toolchain> {};
INSTANTIATE_TEST_SUITE_P(Toolchains, DebugInfo, testing::ValuesIn(every_toolchain()));

TEST_P(DebugInfo, WarnsOfAllThatWouldBreakThePromise) {
    const GameLibrary library({{"src/game.cpp", careless_game},
                               {"src/other.cpp", careless_other},
                               {"src/shared.h", "inline int shared_count;"}},
                              GetParam());
    const std::string move = "move it into the game's struct";
    EXPECT_THAT(
        warnings_of(library),
        ElementsAre(warns("Game.on_hit: a function pointer", "store an enum"),
                    warns("Game.views[].items: a pointer", "Handle"), warns("Game.cells[].next: a pointer", "Handle"),
                    warns("src/game.cpp:8: score is a writable", move), warns("src/game.cpp:9: speeds", move),
                    warns("src/game.cpp:10: ui::focus", move), warns("src/game.cpp:12: Enemy::count", move),
                    warns("src/game.cpp:13: rand", "random_range"), warns("src/game.cpp:15: calls", move),
                    warns("src/game.cpp:17: sinf", "use sine"), warns("src/game.cpp:18: pow", "raise_to"),
                    warns("src/game.cpp:19: std::chrono::steady_clock", "elapsed_seconds"),
                    warns("src/game.cpp:20: time", "elapsed_seconds"),
                    warns("src/other.cpp:3: clock", "elapsed_seconds"), warns("src/shared.h:1: shared_count", move)));
}

TEST_P(DebugInfo, WarnsOfWhatConstAndTheHashDoNotReach) {
    EXPECT_THAT(warnings_of(GameLibrary({{"src/game.cpp", sly_game}}, GetParam())),
                ElementsAre(warns("Game.mixed: a replay checks only", "std::variant"),
                            warns("src/game.cpp:5: caches has a mutable member", "the game's struct"),
                            warns("src/game.cpp:6: heap leads to writable memory", "ArenaBlock"),
                            warns("src/game.cpp:7: counter leads to writable memory", "ArenaBlock"),
                            warns("src/game.cpp:8: owner leads to writable memory", "ArenaBlock")));
}

TEST_P(DebugInfo, HasNothingToSayOfACleanGame) {
    EXPECT_THAT(warnings_of(GameLibrary({{"src/game.cpp", clean_game}}, GetParam())), testing::IsEmpty());
}

TEST_P(DebugInfo, DescribesAnAddressWithItsInlinedFrames) {
    const GameLibrary library({{"src/game.cpp", crashing_game}}, GetParam());
    void* address = nullptr;
    library.find_function<void(void**)>("tick")(&address);
    Dl_info image;
    ASSERT_TRUE(dladdr(address, &image));
    const uint64_t offset = static_cast<char*>(address) - static_cast<char*>(image.dli_fbase) - 1;
    EXPECT_THAT(describe_addresses(library.path.c_str(), {offset, 8}),
                ElementsAre(ElementsAre(FieldsAre("Enemy::strike", "src/game.cpp", 2),
                                        FieldsAre("ai::think", "src/game.cpp", 7)),
                            testing::IsEmpty()));
}

TEST(GuardRails, FindARandomDeviceThroughTheStandardLibrary) {
    const GameLibrary library({{"game.cpp",
                                "#include <random>\nSTATE(int)\nint roll(std::random_device& device) {\n"
                                "    return std::uniform_int_distribution(1, 6)(device);\n}"}});
    EXPECT_THAT(
        warnings_of(library),
        ElementsAre(warns("game.cpp:4: std::random_device (through std::uniform_int_distribution)", "random_int")));
}

}  // namespace
}  // namespace rondo::test
