// `rondo test`: plays a project's recordings and input scripts, and checks what they expect.
#pragma once

#include "live/project.h"

namespace rondo {

struct TestOptions {
    bool bless = false;
    bool hashes = false;
    std::string only = {};
};

/// Prints a line for each test and then `N passed, N failed`, and returns whether none failed.
bool run_tests(const Project& project, const TestOptions& options);

}  // namespace rondo
