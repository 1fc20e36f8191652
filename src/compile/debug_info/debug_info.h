// What the engine learns from a game library's debug information.
#pragma once

#include <string>
#include <vector>

#include "base/error.h"
#include "layout/layout.h"

namespace rondo {

/// What the functions below need each source to be compiled with, after `-g`.
std::vector<std::string> debug_info_flags(bool clang);

/// Reads every type that has a `TypeTag`, and all that those contain.
bool read_layout(const char* library_path, Arena& arena, Layout& layout, Error& error);

/// Warnings about what would silently break reloading, rewind or replay. Each is one line that starts
/// with `file:line` or a field's path, and says what to use instead. Calls are looked for in
/// `object_paths`, the files that the library was linked from.
std::vector<std::string> check_library(const char* library_path, const std::vector<std::string>& object_paths,
                                       const Layout& layout, uint64_t state_key, const char* project_folder);

struct SourceFrame {
    std::string function;  ///< With its namespaces and classes; empty if unknown.
    std::string file;      ///< Relative to the folder where the compiler ran if it is inside; empty if unknown.
    int line = 0;
};

/// For each offset from the library's load address, the functions that it is in: the innermost
/// inlined one first, and none if it is not in the game's code. For a return address, pass one less.
std::vector<std::vector<SourceFrame>> describe_addresses(const char* library_path,
                                                         const std::vector<uint64_t>& offsets);

}  // namespace rondo
