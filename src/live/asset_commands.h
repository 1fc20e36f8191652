// `rondo cook` and `rondo inspect`. Each logs its own errors, and returns whether there were none.
#pragma once

#include "base/os.h"
#include "live/project.h"

namespace rondo {

bool cook_assets(const Project& project);

/// The same with no summary, for a command that goes on to use the assets.
bool cook_quietly(const Project& project);

/// A file in a project's `assets/` is read with that project's import rules.
bool inspect_asset(const fs::path& file, bool as_json);

/// Tells of a cook once it has gone on for long enough to be noticed.
struct ProgressLine {
    int64_t next_ns = now_ns() + 300 * ns_per_ms;
    bool is_on_screen = false;
};

void show_progress(ProgressLine& line, CookProgress progress);

}  // namespace rondo
