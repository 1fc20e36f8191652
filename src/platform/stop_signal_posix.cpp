#include <signal.h>
#include <time.h>

#include <atomic>

#include "base/os.h"
#include "platform/stop_signal.h"

namespace rondo {

static std::atomic<int64_t> first_signal_ns = 0;

static void on_stop_signal(int number) {
    // One request may come as two signals, one for the process and one for its group.
    constexpr int64_t echo_ns = 250 * ns_per_ms;
    int64_t first = 0;
    if (first_signal_ns.compare_exchange_strong(first, now_ns()) || now_ns() - first < echo_ns) return;
    signal(number, SIG_DFL);
    raise(number);
}

void catch_stop_signals() {
    struct sigaction action = {};
    action.sa_handler = on_stop_signal;
    action.sa_flags = SA_RESTART;
    sigaction(SIGINT, &action, nullptr);
    sigaction(SIGTERM, &action, nullptr);
    signal(SIGPIPE, SIG_IGN);
}

bool is_stop_signalled() { return first_signal_ns != 0; }

void sleep_ns(int64_t duration) {
    if (duration <= 0) return;
    const timespec time = {duration / ns_per_second, duration % ns_per_second};
    nanosleep(&time, nullptr);
}

}  // namespace rondo
