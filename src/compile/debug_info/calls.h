// Which function refers to which, from the relocations of object files. Each object format has its own file.
#pragma once

#include <stdint.h>

#include <string>
#include <vector>

namespace rondo {

/// A call, or any other use of a function's address.
struct Call {
    uint64_t address = 0;  ///< In the library, inside the instruction.
    uint64_t caller = 0;   ///< Where the function that makes it starts.
    uint64_t callee = 0;   ///< Where the function that it reaches starts, or 0 if that is outside the library.
    std::string symbol;    ///< The linker's name for a callee outside the library.
};

/// Files that cannot be read have no calls.
std::vector<Call> find_calls(const char* library_path, const std::vector<std::string>& object_paths);

}  // namespace rondo
