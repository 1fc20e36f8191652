#include <poll.h>
#include <sys/eventfd.h>
#include <sys/inotify.h>
#include <unistd.h>

#include "platform/watcher.h"

namespace rondo {

void open_watcher(Watcher& watcher) {
    watcher = {inotify_init1(IN_NONBLOCK | IN_CLOEXEC), eventfd(0, EFD_NONBLOCK | EFD_CLOEXEC)};
}

void close_watcher(Watcher& watcher) {
    close(watcher.changes);
    close(watcher.wake_up);
    watcher = {};
}

void watch_folder(Watcher& watcher, const char* path) {
    inotify_add_watch(watcher.changes, path, IN_CLOSE_WRITE | IN_MOVE | IN_CREATE | IN_DELETE | IN_ATTRIB | IN_ONLYDIR);
}

bool wait_for_change(Watcher& watcher, int timeout_ms) {
    pollfd sources[] = {{watcher.changes, POLLIN, 0}, {watcher.wake_up, POLLIN, 0}};
    if (poll(sources, 2, timeout_ms) <= 0) return false;
    char ignored[4096];
    for (const pollfd& source : sources) {
        while (read(source.fd, ignored, sizeof ignored) > 0) {}
    }
    return true;
}

void wake_watcher(Watcher& watcher) { eventfd_write(watcher.wake_up, 1); }

}  // namespace rondo
