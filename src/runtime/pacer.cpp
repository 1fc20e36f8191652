#include "runtime/pacer.h"

#include <rondo/scalar.h>

namespace rondo {

void add_elapsed_time(Pacer& pacer, int64_t elapsed_ns, double ticks_per_second) {
    const double ticks = static_cast<double>(elapsed_ns) * ticks_per_second / ns_per_second;
    // A tick may itself be longer than the longest frame.
    pacer.owed_ticks += min(ticks, max(longest_frame_ns * ticks_per_second / ns_per_second, 1.0));
}

bool take_tick(Pacer& pacer) {
    if (pacer.owed_ticks < 1) return false;
    pacer.owed_ticks -= 1;
    return true;
}

void hurry_tick(Pacer& pacer) { pacer.owed_ticks = max(pacer.owed_ticks, 1.0); }

void drop_owed_ticks(Pacer& pacer) { pacer.owed_ticks -= __builtin_floor(pacer.owed_ticks); }

float tick_progress(const Pacer& pacer) { return static_cast<float>(min(pacer.owed_ticks, 1.0)); }

int64_t time_to_next_tick(const Pacer& pacer, double ticks_per_second) {
    return static_cast<int64_t>(__builtin_ceil(max(1 - pacer.owed_ticks, 0.0) * ns_per_second / ticks_per_second));
}

}  // namespace rondo
