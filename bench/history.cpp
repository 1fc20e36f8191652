// Ten minutes of a game with 4 MB of state, of which a different 5% takes random values in each tick.
#include <rondo/defer.h>

#include <cstring>
#include <map>

#include "base/os.h"
#include "base/profile.h"
#include "harness.h"
#include "live/live_game.h"

namespace rondo::bench {
namespace {

constexpr int64_t ticks = 10 * 60 * 60;
constexpr int64_t whole_ticks = 15 * 60;
constexpr size_t state_size = 4 * megabyte;

// Places are drawn at random and may repeat, so it takes -ln(0.95) of the words to change 5% of them.
constexpr const char* game_source = R"(#include <rondo/rondo.h>
using namespace rondo;
constexpr uint32_t word_count = 1 << 20;
struct Game { ADDED uint32_t words[word_count]; };
static void start(World& world, Game& game) { for (uint32_t& word : game.words) word = random_bits(world); }
static void tick(World& world, Game& game, const Input&) {
    uint64_t dice = random_bits(world);
    const auto roll = [&] { return uint32_t((dice = dice * 6364136223846793005u + 1442695040888963407u) >> 32); };
    for (int written = 0; written < 53786; written += RUN) {
        uint32_t* run = game.words + roll() % (word_count - RUN + 1);
        for (int i = 0; i < RUN; ++i) run[i] = roll();
    }
}
RONDO_GAME(Game, .start = start, .tick = tick)
)";

struct Costs {
    double record_us = 0;
    double copy_us = 0;
    double slowest_seek_ms = 0;
};

void load(LiveGame& game, const Project& project, int run_words, const std::string& added) {
    write_all(project.folder / "src/game.cpp",
              "#define RUN " + std::to_string(run_words) + "\n#define ADDED " + added + "\n" + game_source);
    Toolchain toolchain;
    const BuildResult build = build_game(describe_build(project), toolchain);
    if (build.status != BuildStatus::Built) give_up(build.output);
    ChangeSummary changes;
    if (const Outcome trouble = adopt_build(game, build, changes)) give_up(trouble->message);
}

/// The mean time of a copy that follows each tick, as history's work does.
double time_copies(LiveGame& game, std::vector<uint8_t>& copy) {
    constexpr int copies = 300;
    int64_t total_ns = 0;
    for (int i = 0; i < copies; ++i) {
        step_simulation(game.simulation, {});
        const int64_t start = now_ns();
        std::memcpy(copy.data(), game.simulation.state, state_size);
        total_ns += now_ns() - start;
    }
    seek_game(game, kept_at_or_before(game.history, INT64_MAX));
    return static_cast<double>(total_ns) / copies / 1000;
}

double time_history(LiveGame& game, int64_t count, std::map<int64_t, uint64_t>& hashes) {
    set_profiling(true);
    RONDO_DEFER(set_profiling(false));
    for (int64_t i = 0; i < count; ++i) {
        if (const Outcome fault = tick_game(game, {})) give_up(fault->message);
        if (current_tick(game) > ticks - whole_ticks) hashes[current_tick(game)] = hash_simulation(game.simulation);
    }
    for (const ProfileNode& node : profile_nodes()) {
        if (node.name == "history") return static_cast<double>(node.total_ns) / static_cast<double>(count) / 1000;
    }
    give_up("history is not in the profile");
}

/// To the end of each stretch, which is as far from a keyframe as a tick can be.
double time_seeks(LiveGame& game, const std::map<int64_t, uint64_t>& hashes) {
    double slowest_ms = 0;
    for (const Stretch& stretch : game.history.stretches) {
        const int64_t start = now_ns();
        if (const Outcome trouble = seek_game(game, stretch.last_tick)) give_up(trouble->message);
        slowest_ms = std::max(slowest_ms, static_cast<double>(now_ns() - start) / ns_per_ms);
        if (!hashes.contains(stretch.last_tick)) continue;
        uint64_t hash = 0;
        seek_game(game, stretch.last_tick, [&](const Simulation& past) { hash = hash_simulation(past); });
        if (hash != hashes.at(stretch.last_tick)) give_up("a seek gave another state than was played");
    }
    return slowest_ms;
}

void check_reach(const History& history) {
    bool is_whole = kept_at_or_before(history, 0) == 0 && history_size(history) <= 512 * megabyte;
    for (int64_t tick = ticks - whole_ticks; tick <= ticks; ++tick)
        is_whole &= kept_at_or_before(history, tick) == tick;
    if (!is_whole) give_up("512 MB of history did not hold ten minutes with the last 15 seconds whole");
}

Costs play(const Bench& bench, int run_words) {
    write_all(bench.folder / "history/rondo.toml", "[build]\noptimize = true");
    Project project;
    if (Error error; !open_project(project, bench.folder / "history", error)) give_up(error.message);
    const auto game = std::make_unique<LiveGame>();
    open_live_game(*game, project);
    RONDO_DEFER(close_live_game(*game));
    load(*game, project, run_words, "");
    start_game(*game, {});

    // Both are means over the whole run, in which history first fills fresh pages and then thins itself.
    constexpr int rounds = 10;
    Costs costs;
    std::vector<uint8_t> copy(state_size, 1);
    std::map<int64_t, uint64_t> hashes;
    for (int round = 0; round < rounds; ++round) {
        costs.copy_us += time_copies(*game, copy) / rounds;
        costs.record_us += time_history(*game, ticks / rounds, hashes) / rounds;
    }
    check_reach(game->history);
    // With a new field, every seek must also migrate.
    load(*game, project, run_words, "int added = 1;");
    costs.slowest_seek_ms = time_seeks(*game, hashes);
    return costs;
}

}  // namespace

void measure_history(Bench& bench) {
    const Costs runs = play(bench, 256);
    const Costs scattered = play(bench, 1);
    report(bench, {"history/record-vs-copy", runs.record_us, runs.copy_us, "one plain copy", "us"});
    report(bench, {"history/scattered-vs-copy", scattered.record_us, scattered.copy_us, "one plain copy", "us"});
    report(bench,
           {"history/seek-vs-100ms", std::max(runs.slowest_seek_ms, scattered.slowest_seek_ms), 100, "100 ms", "ms"});
}

}  // namespace rondo::bench
