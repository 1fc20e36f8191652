#include <gmock/gmock.h>
#include <signal.h>

#include "base/sanitizer.h"
#include "support/game.h"

namespace rondo::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

// `mischief` is in a file of its own, which compiles in a blink. In tick 10 the game changes its state,
// and then calls it. A press in that same tick shows whether the tick gets its input again.
constexpr const char* victim = R"(struct Game { int ticks; int presses; int dice; };
void mischief();
void tick(World& world, Game& game, const Input& input) {
    Scratch scratch;
    RONDO_PROFILE("victim");
    game.presses += key_pressed(input, Key::Space);
    game.dice = random_int(world, 0, 1000000);
    if (game.ticks++ == 10) mischief();
    if (game.ticks == 12) quit_game(world);
})";

constexpr const char* harmless = "void mischief() {}";

struct Victim : GameFolder {
    explicit Victim(const std::string& mischief) : GameFolder(victim) {
        write("src/mischief.cpp", mischief);
        write("input.txt", "10 key space down\n");
    }
};

struct FaultCase {
    const char* name;
    const char* header;
    const char* statement;
    const char* cause;
};

void PrintTo(const FaultCase& fault, std::ostream* out) { *out << fault.name; }

constexpr FaultCase fault_cases[] = {
    {"NullDereference", "stddef.h", "int* volatile p = nullptr; *p = 1;", "null pointer"},
    {"NullInsideTheCLibrary", "string.h", "char* volatile p = nullptr; volatile size_t n = strlen(p); (void)n;",
     "null pointer"},
    {"WildPointer", "stddef.h", "*(volatile int*)0xdeadbeefdeadbeef = 1;", "invalid memory access"},
    {"NullFunction", "stddef.h", "void (*volatile f)() = nullptr; f();", "null function pointer"},
    {"DivisionByZero", "stddef.h", "volatile int n = 0; n = 7 / n;", "division by zero"},
    {"StackOverflow", "stddef.h", "volatile int n = 1; if (n) mischief(); n = 0;", "stack overflow"},
    {"StackOverflowInsidePrintf", "stdio.h", "char t[9]; if (snprintf(t, 9, \"%f\", 0.5)) mischief(); t[0] = 0;",
     "stack overflow"},
    {"HugeLocal", "stddef.h", "volatile char huge[64 << 20]; huge[0] = 1; (void)huge;", "stack overflow"},
    {"Assert", "assert.h", "assert(1 + 1 == 3);", "assertion failed: 1 + 1 == 3"},
    {"RondoAssert", "rondo/core.h", "RONDO_ASSERT(1 + 1 == 3);", "assertion failed: 1 + 1 == 3"},
    {"IndexOutOfRange", "rondo/array.h", "rondo::Array<int, 4> a; a[2] = 1;", "index 2 is out of range"},
    {"FullArena", "rondo/scratch.h", "rondo::Scratch s; rondo::push_bytes(s, 1ull << 40, 1);", "memory.scratch_mb"},
    {"Abort", "stdlib.h", "abort();", "abort"},
    {"VectorOverrun", "vector", "static std::vector<int> v(1000); for (int i = 0; i <= 1004; ++i) v[i] = 0;",
     "out of range"},
    {"Exit", "stdlib.h", "exit(3);", "exit(3) was called; end the game with quit_game"},
    {"ImmediateExit", "stdlib.h", "_Exit(0);", "quit_game"},
    {"QuickExit", "stdlib.h", "quick_exit(0);", "quit_game"},
    {"Trap", "stddef.h", "__builtin_trap();", "illegal instruction"},
    {"Exception", "stdexcept", "throw std::runtime_error(\"no cake\");", "std::runtime_error: no cake"},
    {"EndlessLoop", "stddef.h", "for (;;) {}", "simulation.timeout_seconds"},
    {"EndlessLoopInsideMalloc", "stdlib.h", "for (;;) free(calloc(1, 100000));", "endless loop"},
    {"CallThatNeverReturns", "mutex", "std::mutex m; m.lock(); m.lock();", "endless loop"},
};

struct Fault : testing::TestWithParam<FaultCase> {};

TEST_P(Fault, WaitsOneTickEarlierAndGoesOnAfterTheFix) {
    const FaultCase& fault = GetParam();
    const Victim game(std::string("#include <") + fault.header + ">\nvoid mischief() {\n" + fault.statement + "\n}");
    // A game that is stopped between `calloc` and `free` leaks.
    const bool leaks = std::string_view(fault.statement).find("calloc") != std::string_view::npos;
    RunningGame running(game, {"--headless", "--input", "input.txt"},
                        leaks ? Words{"LSAN_OPTIONS=detect_leaks=0"} : Words{});
    running.expect("started");
    const Event faulted = running.expect("faulted");
    EXPECT_EQ(faulted["tick"], "10");
    EXPECT_EQ(faulted["ticks"], "10");
    EXPECT_EQ(faulted["presses"], "0");
    EXPECT_THAT(faulted["message"], AllOf(HasSubstr(fault.cause), HasSubstr("at mischief (src/mischief.cpp:")));
    if (!std::string_view(fault.cause).starts_with("stack")) {
        EXPECT_THAT(faulted["message"],
                    AllOf(testing::StartsWith("src/mischief.cpp:3: "), HasSubstr("at tick (src/game.cpp:8)")));
    }
    running.expect_log(fault.cause);

    game.write("src/mischief.cpp", harmless);
    EXPECT_EQ(running.expect("reloaded")["tick"], "10");
    const Event finished = running.expect("finished");
    EXPECT_EQ(running.program.finish().status, 0);
    EXPECT_EQ(finished["presses"], "1");
    EXPECT_EQ(finished["hash"], last_event(game.play(12, {"--input", "input.txt"}))["hash"]);
}

INSTANTIATE_TEST_SUITE_P(Each, Fault, testing::ValuesIn(fault_cases));

struct FatalFault : testing::TestWithParam<FaultCase> {};

constexpr FaultCase fatal_cases[] = {
    {"HeapDoubleFree", "stdlib.h", "void* volatile p = malloc(5000); free(p); free(p);", "The heap is damaged"},
    {"HeapOverrun", "stdlib.h", "char* p = (char*)malloc(4000); __builtin_memset(p, 0, 4032); free(p);",
     "The heap is damaged"},
    {"NullOnAThread", "thread", "std::thread([] { *(volatile int*)0 = 1; }).join();", "null pointer"},
    {"ExceptionOnAThread", "thread", "std::thread([] { throw \"no cake\"; }).join();", "no cake, on another thread"},
};

TEST_P(FatalFault, SaysItsCauseAndEndsWithAWholeRecording) {
    const FaultCase& fault = GetParam();
    if (has_address_sanitizer && fault.name[0] == 'H') GTEST_SKIP() << "the sanitizer has a heap of its own";
    const Victim game(std::string("#include <") + fault.header + ">\nvoid mischief() {\n" + fault.statement + "\n}");
    const Outcome run = game.rondo("run", {"--headless", "--json", "--record", "run.rec"});
    EXPECT_EQ(run.status, 1);
    EXPECT_THAT(run.errors, HasSubstr(fault.cause));
    EXPECT_EQ(last_event(run)["event"], "faulted");
    EXPECT_EQ(last_event(run)["tick"], "10");
    EXPECT_THAT(last_event(run)["message"], AllOf(testing::StartsWith("src/mischief.cpp:3: "), HasSubstr(fault.cause)));

    fs::create_directory(game.path / "tests");
    fs::copy(game.path / "run.rec", game.path / "tests");
    EXPECT_THAT(game.rondo("test").output, AllOf(HasSubstr(fault.cause), testing::EndsWith("0 passed, 1 failed\n")));
    game.write("src/mischief.cpp", harmless);
    const Outcome replay = game.rondo("replay", {"run.rec", "--headless", "--json"});
    EXPECT_THAT(replay.errors, Not(HasSubstr("cut short")));
    EXPECT_EQ(last_event(replay)["tick"], "11");
}

INSTANTIATE_TEST_SUITE_P(Each, FatalFault, testing::ValuesIn(fatal_cases));

TEST(Recovery, ASecondSignalEndsAGameThatIsStuck) {
    const GameFolder game(
        "struct Game {}; void tick(World&, Game&, const Input&) { log_info(\"stuck\"); for (;;) {} }");
    game.write("rondo.toml", "[simulation]\ntimeout_seconds = 1000");
    RunningGame running(game);
    running.expect_log("stuck");
    int status = 0;
    eventually([&] {
        kill(running.program.process.id, SIGTERM);
        return wait_for_process(running.program.process, 100, status);
    });
    EXPECT_EQ(status, 128 + SIGTERM);
}

TEST(Recovery, OldCodeUnloadsDespiteFaultyDestructorsAndThreadLocals) {
    const GameFolder game(R"(struct Bomb { ~Bomb() { *(volatile int*)0 = 1; } } first, second;
        struct Guest { ~Guest() { log_info("goodbye 1"); } }; struct Game {};
        void tick(World&, Game&, const Input&) { thread_local Guest guest; log_info("hello"); })");
    RunningGame running(game);
    running.expect("started");
    running.expect_log("hello");
    game.edit("goodbye 1", "goodbye 2");
    running.expect("reloaded");
    running.expect_log("goodbye 1");
    running.expect_log("src/game.cpp:1: null pointer dereference (segmentation fault at 0), in the destructor");
    const std::string maps = read_all("/proc/" + std::to_string(running.program.process.id) + "/maps");
    EXPECT_THAT(maps, AllOf(HasSubstr("-2.so"), Not(HasSubstr(std::to_string(running.program.process.id) + "-1.so"))));
    running.stop();
}

TEST(Recovery, WorksInStartAndInDraw) {
    const GameFolder game(R"(struct Game { int starts; };
        void start(World&, Game& game) { ++game.starts; RONDO_ASSERT(!"start"); }
        void draw(Canvas& canvas, const World& world, const Game&) { draw_rect(canvas, {}); RONDO_ASSERT(tick_count(world) < 1); })");
    RunningGame running(game);
    EXPECT_THAT(running.expect("faulted")["message"], AllOf(HasSubstr("src/game.cpp:2"), HasSubstr("in start")));
    game.edit("!\"start\"", "true");
    EXPECT_EQ(running.expect("started")["starts"], "1");
    const Event faulted = running.expect("faulted");
    EXPECT_THAT(faulted["message"], AllOf(HasSubstr("src/game.cpp:3"), HasSubstr("in draw")));
    game.edit("< 1", ">= 0");
    EXPECT_EQ(running.expect("reloaded")["tick"], faulted["tick"]);
    EXPECT_EQ(running.stop()["starts"], "1");
}

TEST(Recovery, AFaultWhileLoadingKeepsTheOldCode) {
    const GameFolder game("int crash() { panic(\"too early\"); }\nstruct Game { int kept = 1; };\n");
    RunningGame running(game);
    running.expect("started");
    game.edit("struct Game", "const int early = crash(); struct Game");
    EXPECT_THAT(running.expect("build_failed")["message"],
                AllOf(HasSubstr("too early"), HasSubstr("static initialiser")));
    game.edit("const int early = crash(); struct Game { int kept = 1;", "struct Game { int added = crash(); int kept;");
    EXPECT_THAT(running.expect("build_failed")["message"], AllOf(HasSubstr("too early"), HasSubstr("default member")));
    EXPECT_EQ(running.stop()["state"], R"({"kept":1})");
}

TEST(Recovery, GoodCrashingStillCrashingFixedAHundredTimes) {
    const GameFolder game(R"(struct Game { int ticks; }; void mischief();
        void tick(World&, Game& game, const Input&) { ++game.ticks; mischief(); })");
    const char* crashes[] = {"void mischief() { *(volatile int*)0 = 1; }", "void mischief() { throw 1; }",
                             "void mischief() { __builtin_abort(); }",
                             "void mischief() { volatile int n = 1; if (n) mischief(); }",
                             "void mischief() { volatile int n = 0; n = 7 / n; }"};
    game.write("src/mischief.cpp", harmless);
    RunningGame running(game);
    running.expect("started");
    for (int round = 0; round < 100 && !HasFailure(); ++round) {
        game.write("src/mischief.cpp", crashes[round % 5]);
        const std::string tick = running.expect("reloaded")["tick"];
        EXPECT_EQ(running.expect("faulted")["ticks"], tick);
        game.write("src/mischief.cpp", crashes[(round + 1) % 5]);
        running.expect("reloaded");
        EXPECT_EQ(running.expect("faulted")["ticks"], tick);
        game.write("src/mischief.cpp", harmless);
        EXPECT_EQ(running.expect("reloaded")["ticks"], tick);
    }
    const Event finished = running.stop();
    EXPECT_EQ(finished["ticks"], finished["tick"]);
}

TEST(Recovery, OptimisedCodeFromEitherCompilerNamesItsLine) {
    const Victim game("static void inner(int* volatile p) {\n*p = 1;\n}\nvoid mischief() { inner(nullptr); }");
    game.write("rondo.toml", "[build]\noptimize = true");
    for (const char* compiler : {"CXX=g++", "CXX=clang++"}) {
        const Outcome run = game.play(20, {}, {compiler});
        EXPECT_EQ(run.status, 1);
        EXPECT_THAT(last_event(run)["message"],
                    AllOf(testing::StartsWith("src/mischief.cpp:2: null"), HasSubstr("at inner")));
        EXPECT_THAT(run.output, Not(HasSubstr("finished")));
    }
}

}  // namespace
}  // namespace rondo::test
