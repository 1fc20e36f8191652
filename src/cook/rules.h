// The names of assets, and the import rules that apply to each.
#pragma once

#include <string>

#include "formats/import_settings.h"

namespace rondo {

/// Changes the letters A to Z alone, whatever the locale.
std::string lower_case(std::string_view text);

/// What the pack calls the file at this path.
std::string asset_name(const std::string& path);

/// `*` and `?` stay within one name, and `**` crosses folders. A pattern with no slash applies at any
/// depth, and one that matches a folder takes all that is in it. Letter case is ignored.
bool matches_pattern(const char* pattern, std::string_view name);

ImportSettings settings_for(Span<const ImportRule> rules, std::string_view name);

uint64_t hash_settings(const ImportSettings& settings);

}  // namespace rondo
