// One source file on its way to cooked files, and what an importer may ask for on the way.
#pragma once

#include <atomic>
#include <map>
#include <variant>

#include "cook/rules.h"
#include "cook/sources.h"

namespace rondo {

/// One line of what `rondo inspect` says about a file.
struct Fact {
    const char* key;
    std::variant<int64_t, double, bool, std::string, std::vector<double>, std::vector<std::string>> value;
};

struct Import {
    std::filesystem::path assets_folder;
    std::string path;  ///< From `assets/`.
    ImportSettings settings = {};
    bool inspecting = false;                    ///< Only then are facts worth any time.
    std::vector<InputFile> inputs = {};         ///< Every file that was read or looked for.
    std::map<std::string, Buffer> extras = {};  ///< Further cooked files by name, such as a model's textures.
    std::vector<Fact> facts = {};
    std::vector<std::string> warnings = {};
    Span<const ImportRule> rules = {};  ///< All of the project's, for what they say of other files.
    std::string near_miss = {};         ///< Words about a missing file that is there in another letter case.
};

/// Returns the cooked file. If the source is at fault, throws `std::runtime_error` with the cause.
Buffer run_import(Import& import);

/// The same for a file that may be anything, such as a licence or a model's buffer: empty if it is no asset.
std::optional<Buffer> import_if_asset(Import& import, bool was_asset);

/// Whether the picture at this path from `assets/` will be in the pack under its own name.
bool is_cooked_itself(const Import& import, const std::string& path);

struct ImportCancelled {};

/// Makes `stop_if_cancelled` answer to this flag, which may be null, on this thread.
void follow_cancel_flag(const std::atomic<bool>* cancel);

/// For loops that can take seconds. It throws `ImportCancelled`.
void stop_if_cancelled();

/// Ends an import with the cause and the way out. The cooker puts the file's name in front.
[[noreturn]] RONDO_PRINTF(1, 2) void refuse(const char* format, ...);

/// The file's name and the cause. A cause that starts with a line's number and a colon joins it as a compiler's does.
std::string with_file_name(const std::string& file, const std::string& cause);

/// Tells of something that the import left out or replaced, and goes on. A repeat is dropped.
RONDO_PRINTF(2, 3) void warn(Import& import, const char* format, ...);

/// The path from `assets/` of what the file `from` calls `path`. It may climb out of `assets/`.
std::string referred_path(const std::string& from, std::string path);

/// Reads a file by its path from `assets/`, so that a change to it, or its arrival, cooks the source again.
std::optional<Buffer> read_dependency(Import& import, const std::string& path);

/// The same, by a path from the source's folder.
inline std::optional<Buffer> read_referred_file(Import& import, const std::string& path) {
    return read_dependency(import, referred_path(import.path, path));
}

}  // namespace rondo
