// One source file on its way to cooked files, and the table of importers that take it there.
#pragma once

#include <map>
#include <string_view>

#include "cook/sources.h"
#include "formats/project_file.h"

namespace rondo {

/// What the [[import]] rules say about one file. What they leave empty is the importer's to choose.
struct ImportSettings {
    std::optional<ImageFilter> filter;
};

/// `*` and `?` stay within one name, and `**` crosses folders. A pattern with no slash applies at any
/// depth, and one that matches a folder takes all that is in it. Letter case is ignored.
bool matches_pattern(const char* pattern, std::string_view name);

ImportSettings settings_for(Span<const ImportRule> rules, std::string_view name);

/// What the pack calls the file at this path.
std::string asset_name(const std::string& path);

struct Import {
    std::filesystem::path assets_folder;
    std::string path;  ///< From `assets/`.
    ImportSettings settings = {};
    std::vector<InputFile> inputs = {};         ///< Every file that was read or looked for.
    std::map<std::string, Buffer> extras = {};  ///< Further cooked files by name, such as a model's textures.
};

struct Importer {
    const char* extensions;  ///< In lower case, each followed by a space.
    uint32_t version;        ///< Raise it whenever the output changes, so that old results are cooked again.
    Buffer (*cook)(Import& import, Bytes source);
};

/// Null for a type of file that is not an asset.
const Importer* find_importer(std::string_view path);

/// Identifies everything but the input files that decides an import's result.
uint64_t recipe_hash(const Importer& importer, const ImportSettings& settings);

/// Returns the cooked file. If the source is at fault, throws `std::runtime_error` with the cause.
Buffer run_import(Import& import);

/// Ends an import with the cause and the way out. The cooker puts the file's name in front.
[[noreturn]] RONDO_PRINTF(1, 2) void refuse(const char* format, ...);

/// Reads a file that the source refers to, by a path from the source's folder, so that a change to it
/// cooks the source again.
std::optional<Buffer> read_referred_file(Import& import, std::string path);

}  // namespace rondo
