// Keeps a `const char*` in the state valid after the library that held its literal has gone.
#pragma once

#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "platform/library.h"
#include "sim/simulation.h"

namespace rondo {

/// One copy of each text that has outlived its library.
struct TextPool {
    Arena arena;
    std::unordered_set<std::string_view> texts;
};

/// What must be remembered of a library for as long as history has states that may point into it.
struct LibraryMemory {
    struct Constants {
        Bytes place;  ///< Where they were.
        std::string copy;
    };
    Bytes image;
    std::vector<Constants> constants;
};

LibraryMemory remember_library(const Library& library);

/// Points each text of that library at a lasting copy. Any other pointer into it becomes null, and the
/// paths of the first few are returned.
std::vector<std::string> rescue_pointers(Simulation& simulation, const LibraryMemory& library, TextPool& pool);

}  // namespace rondo
