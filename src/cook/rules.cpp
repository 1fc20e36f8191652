#include "cook/rules.h"

#include <rondo/fixed_string.h>

#include <algorithm>

#include "base/hash.h"
#include "formats/pack.h"

namespace rondo {

std::string lower_case(std::string_view text) {
    std::string lower(text);
    for (char& letter : lower) letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter + 32) : letter;
    return lower;
}

std::string asset_name(const std::string& path) {
    std::string name = path;
    normalize_asset_path(path.c_str(), name.data());
    return name.erase(std::char_traits<char>::length(name.c_str()));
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

static void take_sheet_settings(SheetSettings& sheet, const SheetSettings& said, const ImportRule::Given& given) {
    if (said.cell_width > 0) {
        sheet.cell_width = said.cell_width;
        sheet.cell_height = said.cell_height;
    }
    if (given.margin) sheet.margin = said.margin;
    if (given.spacing) sheet.spacing = said.spacing;
    if (said.has_pivot) sheet.pivot = said.pivot;
    sheet.has_pivot |= said.has_pivot;
    if (said.frames_per_second > 0) sheet.frames_per_second = said.frames_per_second;
    if (given.clips) sheet.clips = said.clips;
}

ImportSettings settings_for(Span<const ImportRule> rules, std::string_view name) {
    ImportSettings settings;
    for (const auto& [match, said, given] : rules) {
        if (!matches_pattern(match, name)) continue;
        if (given.ignore) settings.ignore = said.ignore;
        if (given.filter) settings.filter = said.filter;
        if (given.compression) settings.compression = said.compression;
        if (given.mipmaps) settings.mipmaps = said.mipmaps;
        if (given.atlas) settings.atlas = said.atlas;
        if (given.stream) settings.stream = said.stream;
        if (given.face) settings.face = said.face;
        take_sheet_settings(settings.sheet, said.sheet, given);
    }
    return settings;
}

static uint64_t hash_sheet_settings(const SheetSettings& sheet) {
    Hasher hasher;
    const auto mix_each = [&](const auto&... values) { (mix_value(hasher, values), ...); };
    mix_each(sheet.cell_width, sheet.cell_height, sheet.margin, sheet.spacing, sheet.has_pivot, sheet.pivot.x,
             sheet.pivot.y, sheet.frames_per_second);
    for (const ClipSettings& clip : sheet.clips) {
        mix_each(detail::hash_name(clip.name), clip.row, clip.from, clip.to, clip.frames.count, clip.frames_per_second,
                 static_cast<int>(clip.mode), clip.events.count);
        for (const int frame : clip.frames) mix_each(frame);
        for (const ClipEvent& event : clip.events) mix_each(detail::hash_name(event.name), event.place);
    }
    return finish_hash(hasher);
}

uint64_t hash_settings(const ImportSettings& settings) {
    const auto& [ignore, filter, compression, mipmaps, atlas, stream, face, sheet] = settings;
    const int numbers[] = {ignore,
                           static_cast<int>(filter),
                           static_cast<int>(compression),
                           static_cast<int>(mipmaps),
                           static_cast<int>(stream),
                           face};
    return hash_bytes(numbers, sizeof numbers, detail::hash_name(atlas) ^ hash_sheet_settings(sheet));
}

}  // namespace rondo
