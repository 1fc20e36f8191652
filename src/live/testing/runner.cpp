#include "live/testing/runner.h"
#include "live/asset_commands.h"

#include <rondo/defer.h>
#include <rondo/log.h>

#include <algorithm>
#include <cstdio>
#include <list>

#include "assets/assets.h"
#include "compile/dependencies.h"
#include "live/testing/playthrough.h"
#include "platform/stop_signal.h"

namespace rondo {
namespace {

/// Everything but screenshots, notes, and recordings that a script plays.
std::list<GameTest> find_tests(const Project& project, const TestOptions& options) {
    std::list<GameTest> tests;
    std::set<fs::path> played;
    for (const fs::path& path : list_folder(project.folder / "tests").files) {
        if (path.extension() == ".png" || path.extension() == ".md") continue;
        GameTest& test = tests.emplace_back();
        test.path = path;
        test.name = path.lexically_relative(project.folder);
        load_test(test);
        if (test.script.recording) played.insert(test.recording_path);
    }
    tests.remove_if([&](const GameTest& test) {
        return played.contains(test.path) || test.name.find(options.only) == std::string::npos;
    });
    return tests;
}

bool prepare_game(const Project& project, BuildResult& build) {
    if (!cook_quietly(project)) return false;

    Toolchain toolchain;
    BuildDesc desc = describe_build(project);
    desc.should_stop = is_stop_signalled;
    build = build_game(desc, toolchain);
    if (build.status == BuildStatus::Failed) log_error("the build failed\n%s", build.output.c_str());
    if (build.status != BuildStatus::Built) return false;

    Error error;
    const bool is_mounted = mount_pack(pack_path(project).c_str(), error);
    if (!is_mounted) log_error("%s", error.message);
    return is_mounted;
}

void print_result(const GameTest& test) {
    std::printf("%-7s %s\n",
                !test.complaints.empty() ? "FAILED"
                : test.was_blessed       ? "blessed"
                                         : "ok",
                test.name.c_str());
    for (const std::string& complaint : test.complaints) std::printf("%s\n", complaint.c_str());
    std::fflush(stdout);
}

}  // namespace

bool run_tests(const Project& project, const TestOptions& options) {
    BuildResult build;
    if (!prepare_game(project, build)) return false;
    RONDO_DEFER(unmount_pack());
    const auto game = std::make_unique<LiveGame>();
    open_live_game(*game, project);
    RONDO_DEFER(close_live_game(*game));

    std::list<GameTest> tests = find_tests(project, options);
    if (tests.empty()) log_warning("%s: there is no test to play here", (project.folder / "tests").c_str());
    int failed = 0;
    for (GameTest& test : tests) {
        // Each test loads the game afresh, so that what one leaves in a static cannot reach the next.
        game->has_started = false;
        ChangeSummary changes;
        if (const Outcome trouble = adopt_build(*game, build, changes)) test.complaints.push_back(trouble->message);
        if (test.complaints.empty()) play_test(test, *game, project, options);
        failed += !test.complaints.empty();
        print_result(test);
    }
    std::printf("%d passed, %d failed\n", static_cast<int>(tests.size()) - failed, failed);
    return failed == 0;
}

}  // namespace rondo
