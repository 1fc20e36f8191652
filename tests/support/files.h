// Files and folders for tests.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "base/bytes.h"

namespace rondo::test {

namespace fs = std::filesystem;

inline const fs::path source_dir = RONDO_SOURCE_DIR;
inline const fs::path build_dir = RONDO_BUILD_DIR;

/// A new folder that is removed with everything in it.
struct TemporaryFolder {
    fs::path path;

    TemporaryFolder();
    TemporaryFolder(const TemporaryFolder&) = delete;
    ~TemporaryFolder();
};

/// An arena that is released at the end of its scope.
struct TemporaryArena : Arena {
    explicit TemporaryArena(size_t size = 1024 * megabyte) : Arena(reserve_arena(size, "test")) {}
    TemporaryArena(const TemporaryArena&) = delete;
    ~TemporaryArena() { release_arena(*this); }
};

/// A missing file reads as empty.
std::string read_all(const fs::path& path);

/// Writes in place, and makes the folders on the way.
void write_all(const fs::path& path, std::string_view content);

/// `text` with the first `from` replaced. It is a test failure if there is none.
std::string replaced(std::string text, std::string_view from, std::string_view to);

inline Bytes bytes_of(std::string_view text) { return {reinterpret_cast<const uint8_t*>(text.data()), text.size()}; }
inline std::string string_of(Bytes bytes) { return {bytes.data, bytes.data + bytes.size}; }

}  // namespace rondo::test
