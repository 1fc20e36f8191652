// Knowing when a build's output is still good.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace rondo {

/// The `file_stamp` of each file, by its path from the project's folder.
using Stamps = std::map<std::string, uint64_t>;

/// The files after the colon of a compiler's `-MMD` output.
std::vector<std::string> parse_dependency_file(const std::string& text);

/// Every path at which a header would mend an `#include` that a compiler's errors quote. `command` is
/// the compiler's, for its folders.
std::vector<std::string> find_wanted_headers(const std::string& errors, const std::vector<std::string>& command);

/// What one output was made from.
struct BuildRecipe {
    uint64_t command_hash = 0;
    uint64_t output_stamp = 0;
    Stamps inputs;
};

/// A missing or damaged one is empty, which nothing matches.
BuildRecipe read_recipe(const std::filesystem::path& output);
void write_recipe(const std::filesystem::path& output, const BuildRecipe& recipe);

struct FolderListing {
    std::vector<std::filesystem::path> files;    ///< Sorted.
    std::vector<std::filesystem::path> folders;  ///< With the one that was asked for.
};

/// Everything under `folder`, but for temporary names.
FolderListing list_folder(const std::filesystem::path& folder);

}  // namespace rondo
