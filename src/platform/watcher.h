// Waiting for files to be saved. It says only that something happened; stamps say what.
#pragma once

namespace rondo {

struct Watcher {
    int changes = -1;
    int wake_up = -1;
};

void open_watcher(Watcher& watcher);
void close_watcher(Watcher& watcher);

/// Watches the files directly in a folder. Asking again costs little. It may fail silently (the system
/// has limits, and some file systems tell nobody), so callers also look when a wait times out.
void watch_folder(Watcher& watcher, const char* path);

/// Returns true as soon as a file has been saved, renamed or removed since the last call, or `wake_watcher` called.
bool wait_for_change(Watcher& watcher, int timeout_ms);

/// Any thread may call this.
void wake_watcher(Watcher& watcher);

}  // namespace rondo
