#include "cook/import.h"

#include <rondo/fixed_string.h>

#include <algorithm>
#include <stdexcept>

#include "base/hash.h"
#include "cook/importers/gltf.h"
#include "cook/importers/image.h"
#include "formats/pack.h"

namespace rondo {

static constexpr Importer importers[] = {
    {".png ", 1, cook_image},
    {".gltf .glb ", 1, cook_gltf},
};

static std::string lower_case(std::string_view text) {
    std::string lower(text);
    for (char& letter : lower) letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter + 32) : letter;
    return lower;
}

const Importer* find_importer(std::string_view path) {
    const size_t dot = path.rfind('.');
    if (dot == path.npos) return nullptr;
    const std::string extension = lower_case(path.substr(dot)) + ' ';
    for (const Importer& importer : importers) {
        if (std::string_view(importer.extensions).find(extension) != path.npos) return &importer;
    }
    return nullptr;
}

static bool matches_start(std::string_view pattern, std::string_view name) {
    if (pattern.empty()) return name.empty() || name[0] == '/';
    if (pattern.starts_with("**/") && matches_start(pattern.substr(3), name)) return true;
    if (pattern[0] == '*') {
        const size_t stars = std::min(pattern.find_first_not_of('*'), pattern.size());
        const size_t reach = stars > 1 ? name.size() : std::min(name.find('/'), name.size());
        for (size_t taken = 0; taken <= reach; ++taken) {
            if (matches_start(pattern.substr(stars), name.substr(taken))) return true;
        }
        return false;
    }
    if (name.empty() || (pattern[0] == '?' ? name[0] == '/' : pattern[0] != name[0])) return false;
    size_t taken = 1;
    while (pattern[0] == '?' && taken < name.size() && detail::continues_character(name[taken])) ++taken;
    return matches_start(pattern.substr(1), name.substr(taken));
}

bool matches_pattern(const char* pattern, std::string_view name) {
    const std::string_view written = pattern;
    const std::string tidy = lower_case(asset_name(pattern));
    const std::string lower = lower_case(name);
    if (tidy.starts_with("assets/") && matches_start(tidy.substr(7), lower)) return true;
    return matches_start(written.find_first_of("/\\") == written.npos ? "**/" + tidy : tidy, lower);
}

ImportSettings settings_for(Span<const ImportRule> rules, std::string_view name) {
    ImportSettings settings;
    for (const ImportRule& rule : rules) {
        if (rule.has_filter && matches_pattern(rule.match, name)) settings.filter = rule.filter;
    }
    return settings;
}

std::string asset_name(const std::string& path) {
    std::string name = path;
    normalize_asset_path(path.c_str(), name.data());
    return name.erase(std::char_traits<char>::length(name.c_str()));
}

uint64_t recipe_hash(const Importer& importer, const ImportSettings& settings) {
    const uint32_t facts[] = {importer.version, settings.filter ? static_cast<uint32_t>(*settings.filter) + 1 : 0};
    return hash_bytes(facts, sizeof facts) | 1;
}

Buffer run_import(Import& import) {
    Error error;
    const std::optional<Buffer> source =
        read_input(import.assets_folder, import.inputs.emplace_back(InputFile{import.path}), error);
    if (!source) refuse("cannot read it: %s", error.message);
    if (source->empty()) refuse("the file is empty; save it again");
    const std::string_view text(reinterpret_cast<const char*>(source->data()), source->size());
    if (text.starts_with("version https://git-lfs")) refuse("it is a Git LFS pointer; fetch it with git lfs pull");
    return find_importer(import.path)->cook(import, view_of(*source));
}

void refuse(const char* format, ...) {
    Error cause;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause.message, sizeof cause.message, format, arguments);
    va_end(arguments);
    throw std::runtime_error(cause.message);
}

std::optional<Buffer> read_referred_file(Import& import, std::string path) {
    std::replace(path.begin(), path.end(), '\\', '/');
    const std::filesystem::path from_assets = std::filesystem::path(import.path).parent_path() / path;
    Error ignored;
    return read_input(import.assets_folder, import.inputs.emplace_back(InputFile{from_assets.generic_string()}),
                      ignored);
}

}  // namespace rondo
