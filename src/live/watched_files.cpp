#include "live/watched_files.h"

#include <algorithm>

#include "platform/files.h"

namespace rondo {

namespace fs = std::filesystem;

static bool are_unchanged(const Stamps& stamps) {
    return std::all_of(stamps.begin(), stamps.end(),
                       [](const auto& entry) { return file_stamp(entry.first.c_str()) == entry.second; });
}

static void note_folder(WatchedFiles& watched, const fs::path& folder) {
    watch_folder(watched.watcher, folder.c_str());
    watched.folders[folder] = file_stamp(folder.c_str());
}

static void note_file(WatchedFiles& watched, const fs::path& file) {
    // A link's target is saved in the target's own folder.
    std::error_code problem;
    if (fs::is_symlink(file, problem))
        watch_folder(watched.watcher, fs::canonical(file, problem).parent_path().c_str());
    watched.files[file] = file_stamp(file.c_str());
}

bool look_for_changes(WatchedFiles& watched) {
    const bool is_first = watched.folders.empty();
    if (!is_first && are_unchanged(watched.folders) && are_unchanged(watched.files)) return false;

    const Stamps before = std::move(watched.files);
    watched.files.clear();
    watched.folders.clear();
    // Folders are stamped before their files are listed, so one that comes in between is found next time.
    for (const fs::path& folder : list_folder(watched.tree).folders) note_folder(watched, folder);
    for (const fs::path& file : list_folder(watched.tree).files) note_file(watched, file);
    for (const fs::path& file : watched.others) {
        watch_folder(watched.watcher, file.parent_path().c_str());
        note_file(watched, file);
    }
    watched.has_lost_file = std::any_of(before.begin(), before.end(), [&](const auto& entry) {
        const auto now = watched.files.find(entry.first);
        return entry.second != 0 && (now == watched.files.end() || now->second == 0);
    });
    return is_first || watched.files != before;
}

bool watch_also(WatchedFiles& watched, const fs::path& file) {
    if (watched.files.contains(file) || !watched.others.insert(file).second) return false;
    watch_folder(watched.watcher, file.parent_path().c_str());
    note_file(watched, file);
    return true;
}

}  // namespace rondo
