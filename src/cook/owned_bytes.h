// Where the cooker's standard containers meet the engine's arenas.
#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "base/bytes.h"
#include "base/error.h"

namespace rondo {

using Buffer = std::vector<uint8_t>;

inline Bytes view_of(const Buffer& buffer) { return {buffer.data(), buffer.size()}; }
inline std::string_view text_of(Bytes bytes) { return {reinterpret_cast<const char*>(bytes.data), bytes.size}; }
inline Buffer copy_of(Bytes bytes) { return {bytes.data, bytes.data + bytes.size}; }

/// Lives to the end of its scope. The default is address space for the largest asset, several times over.
struct WorkArena : Arena {
    explicit WorkArena(size_t size = 8192 * megabyte) : Arena(reserve_arena(size, "cooking")) {}
    WorkArena(const WorkArena&) = delete;
    ~WorkArena() { release_arena(*this); }
};

/// Reads a regular file, or its first `most` bytes. An error gives the cause alone.
std::optional<Buffer> read_buffer(const std::filesystem::path& path, Error& error, size_t most = SIZE_MAX);

}  // namespace rondo
