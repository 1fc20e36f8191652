// A folder tree and some single files, and whether any of them has been saved.
#pragma once

#include <filesystem>
#include <set>

#include "compile/dependencies.h"
#include "platform/watcher.h"

namespace rondo {

struct WatchedFiles {
    std::filesystem::path tree;
    std::set<std::filesystem::path> others;
    Watcher watcher;
    Stamps files;  ///< As they were at the last look.
    Stamps folders;
    bool has_lost_file = false;  ///< At the last look that found a change.
};

/// Returns whether a file has changed, come or gone since the last call. If none has, it only reads
/// their stamps and allocates nothing.
bool look_for_changes(WatchedFiles& watched);

/// Watches one more file, as it is now. Returns false if it was watched already.
bool watch_also(WatchedFiles& watched, const std::filesystem::path& file);

}  // namespace rondo
