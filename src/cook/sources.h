// The files under `assets/`, and how to tell that one has changed.
#pragma once

#include <string>

#include "cook/owned_bytes.h"

namespace rondo {

/// The paths, within `folder` and sorted, of all files but hidden and temporary ones. Folders that cannot be
/// listed add to `errors`.
std::vector<std::string> list_sources(const std::filesystem::path& folder, std::vector<std::string>& errors);

/// Whether `list_sources` would give this path, if there were such a file.
bool is_source_path(const std::string& path);

/// The path of a file that differs from this one by letter case at most, or else nothing.
std::string find_in_any_case(const std::filesystem::path& folder, const std::string& path);

/// A file as an import found it.
struct InputFile {
    std::string path;      ///< From `assets/`.
    uint64_t stamp = 0;    ///< While its `file_stamp` is this, it need not be read. 0 is never trusted.
    uint64_t content = 0;  ///< Its hash, or 0 if it was not read whole.

    bool operator==(const InputFile&) const = default;
};

/// Reads `input.path`, and fills in the rest of `input`.
std::optional<Buffer> read_input(const std::filesystem::path& folder, InputFile& input, Error& error);

/// Reads enough to tell the file's type. `input` then knows the file by its stamp alone.
Buffer read_start(const std::filesystem::path& folder, InputFile& input);

/// Whether the file still has the same content. If only its stamp differs, that is brought up to date.
bool is_unchanged(const std::filesystem::path& folder, InputFile& input);

}  // namespace rondo
