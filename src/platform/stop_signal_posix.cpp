#include <signal.h>
#include <time.h>

#include <atomic>

#include "base/os.h"
#include "platform/stop_signal.h"

namespace rondo {

static std::atomic<bool> stop_signalled = false;

void catch_stop_signals() {
    struct sigaction action = {};
    action.sa_handler = [](int) { stop_signalled = true; };
    action.sa_flags = SA_RESTART;
    sigaction(SIGINT, &action, nullptr);
    sigaction(SIGTERM, &action, nullptr);
    signal(SIGPIPE, SIG_IGN);
}

bool is_stop_signalled() { return stop_signalled; }

void sleep_ns(int64_t duration) {
    if (duration <= 0) return;
    const timespec time = {duration / ns_per_second, duration % ns_per_second};
    nanosleep(&time, nullptr);
}

}  // namespace rondo
