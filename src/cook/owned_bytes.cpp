#include "cook/owned_bytes.h"

#include <cerrno>
#include <fstream>

#include "formats/cooked_file.h"

namespace rondo {

std::optional<Buffer> read_buffer(const std::filesystem::path& path, Error& error, size_t most) {
    std::error_code problem;
    const uintmax_t size = std::min<uintmax_t>(std::filesystem::file_size(path, problem), most);
    if (!problem && size > max_payload_size) problem = std::make_error_code(std::errc::file_too_large);
    std::ifstream file;
    if (!problem) file.open(path, std::ios::binary);
    if (!problem && !file) problem = {errno, std::generic_category()};
    if (problem) {
        fail(error, "%s", problem.message().c_str());
        return {};
    }
    Buffer buffer(size);
    file.read(reinterpret_cast<char*>(buffer.data()), static_cast<std::streamsize>(size));
    buffer.resize(static_cast<size_t>(file.gcount()));
    return buffer;
}

}  // namespace rondo
