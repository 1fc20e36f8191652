// Turns a project's `assets/` folder into the pack that its game mounts.
#pragma once

#include <atomic>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "formats/project_file.h"

namespace rondo {

struct alignas(8) CookProgress {
    int done = 0;
    int total = 0;  ///< Files that need importing.
};

struct CookDesc {
    std::filesystem::path assets_folder = {};  ///< If it does not exist, the pack is empty.
    std::filesystem::path cache_folder = {};   ///< The cooker's own: it makes it, and removes files from it.
    std::filesystem::path pack_path = {};
    Span<const ImportRule> imports = {};
    const std::atomic<bool>* cancel = nullptr;  ///< Once it is set, the cook ends soon and leaves the pack as it was.
    /// A file that fails then keeps its last good version in the pack, so that one which is half written
    /// does not disturb a running game. Without it, the pack depends on nothing but today's files.
    bool keep_last_good = false;
    std::function<void(CookProgress)> on_progress = {};  ///< Called after each import, by one thread at a time.
};

struct CookResult {
    int cooked = 0;     ///< Files imported by this call.
    int unchanged = 0;  ///< Files that were up to date.
    int failed = 0;     ///< Files that cannot be imported, whether found now or by an earlier call.
    bool pack_changed = false;
    bool cancelled = false;
    /// One for each failed file, and one if the pack cannot be written. Each names its file and the cause.
    std::vector<std::string> errors;
    std::vector<std::string> warnings;  ///< What the imports left out or replaced, now or in an earlier call.
    std::vector<std::filesystem::path> referred_files;  ///< That the assets read or looked for, wherever they are.
};

/// Imports what has changed, and replaces the pack if that alters it. Any thread or process may call
/// this: two cooks of one project take turns.
CookResult cook_project(const CookDesc& desc);

}  // namespace rondo
