#include "support/program.h"

#include <gtest/gtest.h>

namespace rondo::test {

static std::vector<const char*> pointers_to(const Words& words) {
    std::vector<const char*> pointers;
    for (const std::string& word : words) pointers.push_back(word.c_str());
    return pointers;
}

Program::Program(const Words& command, const Words& environment, const fs::path& directory) {
    const std::vector<const char*> arguments = pointers_to(command);
    const std::vector<const char*> variables = pointers_to(environment);
    const fs::path output_path = streams.path / "output";
    const fs::path errors_path = streams.path / "errors";
    const ProcessDesc desc = {.arguments = {arguments.data(), static_cast<int>(arguments.size())},
                              .environment = {variables.data(), static_cast<int>(variables.size())},
                              .directory = directory.empty() ? nullptr : directory.c_str(),
                              .output_path = output_path.c_str(),
                              .errors_path = errors_path.c_str()};
    Error error;
    EXPECT_TRUE(start_process(process, desc, error)) << error.message;
}

Outcome Program::finish() {
    int status = -1;
    if (process.id) {
        EXPECT_TRUE(wait_for_process(process, 300'000, status)) << "it never ended:\n" << errors();
    }
    return {status, output(), errors()};
}

}  // namespace rondo::test
