#include "live/testing/runner.h"

#include <rondo/defer.h>
#include <rondo/log.h>
#include <rondo/scratch.h>

#include <algorithm>
#include <list>

#include "assets/assets.h"
#include "compile/dependencies.h"
#include "live/asset_commands.h"
#include "live/testing/playthrough.h"
#include "platform/private_output.h"
#include "platform/stop_signal.h"

namespace rondo {
namespace {

/// A file with another extension counts if it is a recording, or if it starts as a script.
bool is_test(const GameTest& test) {
    const fs::path extension = test.path.extension();
    return extension == ".txt" || extension == ".rec" || !test.recording_path.empty() || test.script.ticks > 0 ||
           test.script.checks.count > 0;
}

/// Scripts, and recordings that no script plays.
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
        if (played.contains(test.path) || test.name.find(options.only) == std::string::npos) return true;
        if (!is_test(test)) log_info("%s: skipped, as it is neither a script nor a recording", test.name.c_str());
        return !is_test(test);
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
    if (!build.output.empty()) log_info("%.*s", static_cast<int>(build.output.size()) - 1, build.output.c_str());

    Error error;
    const bool is_mounted = mount_pack(pack_path(project).c_str(), error);
    if (!is_mounted) log_error("%s", error.message);
    return is_mounted;
}

/// What is printed. It takes no heap, as a test may end the process by damaging that.
struct Report {
    Stream output = Stream::None;
    int total = 0;
    int passed = 0;
};

void print_line(const Report& report, const char* start, const char* rest = "") {
    Scratch scratch;
    const std::string_view line = format_text(scratch, "%s%s\n", start, rest);
    write_stream(report.output, line.data(), line.size());
}

void print_result(Report& report, const GameTest& test) {
    report.passed += test.complaints.empty();
    print_line(report,
               !test.complaints.empty() ? "FAILED  "
               : test.was_blessed       ? "blessed "
                                        : "ok      ",
               test.name.c_str());
    for (const std::string& complaint : test.complaints) print_line(report, complaint.c_str());
}

/// A test that was never played counts as failed.
void print_summary(const Report& report) {
    Scratch scratch;
    print_line(report, format_text(scratch, "%d passed, %d failed", report.passed, report.total - report.passed));
}

/// Returns whether the game could be built.
bool play_tests(const Project& project, const TestOptions& options, std::list<GameTest>& tests, Report& report) {
    BuildResult build;
    if (!prepare_game(project, build)) return false;
    RONDO_DEFER(unmount_pack());
    const auto game = std::make_unique<LiveGame>();
    open_live_game(*game, project);
    RONDO_DEFER(close_live_game(*game));

    for (GameTest& test : tests) {
        set_last_words([&](const char* message) {
            print_line(report, "FAILED  ", test.name.c_str());
            print_line(report, message);
            print_summary(report);
        });
        // Each test loads the game afresh, so that what one leaves in a static cannot reach the next.
        game->has_started = false;
        ChangeSummary changes;
        if (const Outcome trouble = adopt_build(*game, build, changes)) test.complaints.push_back(trouble->message);
        if (game->library && &test == &tests.front()) guard_rails_job(*game->library, project.folder)();
        if (test.complaints.empty()) play_test(test, *game, project, options);
        set_last_words({});
        print_result(report, test);
    }
    return true;
}

}  // namespace

bool run_tests(const Project& project, const TestOptions& options) {
    std::list<GameTest> tests = find_tests(project, options);
    Report report = {.output = claim_output(), .total = static_cast<int>(tests.size())};
    RONDO_DEFER(release_output(report.output));
    RONDO_DEFER(print_summary(report));
    const fs::path folder = project.folder / "tests";
    if (tests.empty() && !options.only.empty()) {
        log_error("%s: no test has \"%s\" in its path", folder.c_str(), options.only.c_str());
        return false;
    }
    if (tests.empty()) log_warning("%s: there is no test to play here", folder.c_str());
    return play_tests(project, options, tests, report) && report.passed == report.total;
}

}  // namespace rondo
