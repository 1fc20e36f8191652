// From a save to the first tick of the new code, beside the very commands that Rondo runs, run bare.
#include "base/os.h"
#include "compile/flags.h"
#include "harness.h"
#include "live/project.h"
#include "platform/stop_signal.h"

namespace rondo::bench {
namespace {

constexpr int saves_per_round = 10;

/// The 2D template, which also tells the time of its first tick.
std::string source_of(int version) {
    std::string source = "#include <time.h>\n" + read_all(find_installation().templates_folder / "2d/src/game.cpp");
    source.insert(source.find("    const float speed"),
                  "    timespec now; clock_gettime(CLOCK_MONOTONIC, &now);\n"
                  "    if (game.version != VERSION) log_info(\"tick of %d at %ld\", game.version = VERSION, now.tv_sec "
                  "* 1000000000 + now.tv_nsec);\n");
    source.insert(source.find("    Vec2 previous;"), "    int version;\n");
    return "#define VERSION " + std::to_string(version) + "\n" + source;
}

int64_t time_of_first_tick(const Child& game, int version) {
    const std::string mark = "tick of " + std::to_string(version) + " at ";
    for (int naps = 0; naps < 3000; ++naps, sleep_ns(20 * ns_per_ms)) {
        const std::string log = read_all(game.errors_path);
        if (const size_t at = log.find(mark); at != std::string::npos) return std::stoll(log.substr(at + mark.size()));
    }
    give_up("the game never reloaded:\n" + read_all(game.errors_path));
}

void run_bare(const Words& command, const fs::path& folder) {
    std::vector<const char*> arguments;
    for (const std::string& word : command) arguments.push_back(word.c_str());
    Process process;
    Error error;
    int status = 0;
    if (!start_process(
            process, {.arguments = {arguments.data(), static_cast<int>(arguments.size())}, .directory = folder.c_str()},
            error) ||
        !wait_for_process(process, -1, status) || status != 0) {
        give_up(command[0] + " failed");
    }
}

}  // namespace

void measure_reload(Bench& bench) {
    const fs::path live = bench.folder / "live";
    const fs::path bare = bench.folder / "bare";
    int version = 1;
    write_all(live / "rondo.toml", "");
    for (const fs::path& folder : {live, bare}) write_all(folder / "src/game.cpp", source_of(version));
    Toolchain toolchain;
    const BuildResult build = build_game({.project_folder = bare, .build_folder = bare / "build"}, toolchain);
    if (build.status != BuildStatus::Built) give_up(build.output);

    const Child game(bench, {fs::path(own_executable_path()).replace_filename("rondo"), "run", live, "--headless"});
    time_of_first_tick(game, version);
    const auto mean_ms = [&](const fs::path& folder, const std::function<int64_t()>& time_of_result) {
        int64_t total_ns = 0;
        for (int i = 0; i < saves_per_round; ++i) {
            // Uneven rests put the saves at every phase of a tick.
            sleep_ns((50 + 7 * i) * ns_per_ms);
            const std::string source = source_of(++version);
            const int64_t saved = now_ns();
            write_all(folder / "src/game.cpp", source);
            total_ns += time_of_result() - saved;
        }
        return static_cast<double>(total_ns) / saves_per_round / ns_per_ms;
    };
    const auto compile_and_link = [&] {
        for (const Words& command : build.commands) run_bare(command, bare);
        return now_ns();
    };
    const std::vector<double> best =
        best_of(5, {[&] { return mean_ms(live, [&] { return time_of_first_tick(game, version); }); },
                    [&] { return mean_ms(bare, compile_and_link); }});
    report(bench, {"reload/vs-compiler", best[0], best[1], "bare compile and link", "ms"});
}

}  // namespace rondo::bench
