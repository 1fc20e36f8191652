// Turns a project's `src/` folder into a library that the engine can load.
#pragma once

#include <functional>
#include <set>
#include <vector>

#include "compile/toolchain.h"
#include "formats/project_file.h"

namespace rondo {

struct BuildDesc {
    fs::path project_folder = {};  ///< Absolute.
    fs::path build_folder = {};    ///< The build's own: it makes it, and removes files from it.
    BuildSettings settings = {};
    Installation installation = find_installation();
    std::function<bool()> should_stop = [] { return false; };
};

enum class BuildStatus { Built, Failed, Stopped };

struct BuildResult {
    BuildStatus status = BuildStatus::Failed;
    std::string output;   ///< What the compiler said: errors, or warnings about a good build.
    int compiled = 0;     ///< Sources that were not up to date.
    std::string library;  ///< Its bytes, since the next build replaces the file.
    uint64_t library_stamp = 0;
    uint64_t code_hash = 0;  ///< Of the project's own sources and headers, whatever compiled them.
    std::vector<std::string> objects;
    std::set<std::string> inputs;             ///< Every file that the compiler read, but for the system's headers.
    std::vector<std::string> wanted_headers;  ///< After a failure: where a missing header may yet appear.
    std::vector<std::vector<std::string>> commands;  ///< Those that were run.
};

/// Compiles what has changed, links, and writes `compile_commands.json`. `toolchain` starts empty, and
/// saves looking for the compiler again in later calls. Two builds of one project take turns.
BuildResult build_game(const BuildDesc& desc, Toolchain& toolchain);

}  // namespace rondo
