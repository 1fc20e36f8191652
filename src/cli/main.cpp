#include <rondo/log.h>

#include "base/log.h"
#include "cli/arguments.h"
#include "platform/stop_signal.h"

using namespace rondo;

static bool report(const Error& error) {
    log_error("%s", error.message);
    return false;
}

static bool create(const Arguments& arguments) {
    if (Error error; !create_project(arguments.folder, arguments.template_name, error)) return report(error);
    const bool needs_quotes = arguments.folder.string().find(' ') != std::string::npos;
    log_info(
        needs_quotes ? "Made a project. Play it with: rondo run \"%s\"" : "Made a project. Play it with: rondo run %s",
        arguments.folder.c_str());
    return true;
}

static bool cook(const Project& project) {
    const CookResult result = cook_project(describe_cook(project));
    for (const std::string& message : result.errors) log_error("%s", message.c_str());
    log_info("%d cooked, %d unchanged, %d failed", result.cooked, result.unchanged, result.failed);
    return result.errors.empty();
}

static bool carry_out(const Arguments& arguments) {
    if (arguments.verb == Verb::New) return create(arguments);
    Project project;
    if (Error error; !open_project(project, arguments.folder, error)) return report(error);
    if (arguments.verb == Verb::Cook) return cook(project);
    catch_stop_signals();
    return arguments.verb == Verb::Test ? run_tests(project, arguments.test) : run_session(project, arguments.run);
}

int main(int count, char** words) {
    Arguments arguments;
    if (const std::optional<int> status = parse_arguments(count, words, arguments)) return *status;
    if (arguments.verbose) set_log_level(LogLevel::Debug);
    return carry_out(arguments) ? 0 : 1;
}
