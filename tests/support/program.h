// Other programs, as tests run them.
#pragma once

#include <vector>

#include "platform/process.h"
#include "support/files.h"

namespace rondo::test {

using Words = std::vector<std::string>;

struct Outcome {
    int status = -1;
    std::string output;
    std::string errors;
};

/// A running program, which is killed at the end of its scope.
struct Program {
    TemporaryFolder streams;
    Process process;

    /// `environment` is as in `ProcessDesc`.
    explicit Program(const Words& command, const Words& environment = {}, const fs::path& directory = {});
    ~Program() { kill_process(process); }

    /// What it has written so far.
    std::string output() const { return read_all(streams.path / "output"); }
    std::string errors() const { return read_all(streams.path / "errors"); }

    /// Waits for its end. It is a test failure if that takes five minutes.
    Outcome finish();
};

inline Outcome run_program(const Words& command, const Words& environment = {}, const fs::path& directory = {}) {
    return Program(command, environment, directory).finish();
}

}  // namespace rondo::test
