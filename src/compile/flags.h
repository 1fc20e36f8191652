// The commands that build a game.
#pragma once

#include "compile/build.h"

namespace rondo {

using Words = std::vector<std::string>;

struct CompileStep {
    std::string source;  ///< From the project's folder, where the command runs, so that messages are short.
    std::string object;  ///< The command also writes its dependencies beside it, with `.d` added.
    Words command;
};

CompileStep compile_step(const BuildDesc& desc, const Toolchain& toolchain, const std::string& source,
                         const std::string& object);

Words link_command(const BuildDesc& desc, const Toolchain& toolchain, const Words& inputs, const std::string& library);

/// Writes `compile_commands.json`, for editors, unless it says that already.
void write_compile_commands(const fs::path& project_folder, const std::vector<CompileStep>& steps);

}  // namespace rondo
