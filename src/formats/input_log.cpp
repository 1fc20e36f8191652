#include "formats/input_log.h"

namespace rondo {

static int count_before(const InputLog& log, int64_t tick) {
    return partition_point(log.ticks, [&](int64_t other) { return other < tick; });
}

void add_event(InputLog& log, int64_t tick, const InputEvent& event) {
    const int index = count_before(log, tick + 1);
    insert_at(log.ticks, index, tick);
    insert_at(log.events, index, event);
}

Span<const InputEvent> events_of_tick(const InputLog& log, int64_t tick) {
    const int first = count_before(log, tick);
    return {log.events.begin() + first, count_before(log, tick + 1) - first};
}

void drop_events_from(InputLog& log, int64_t tick) {
    const int kept = count_before(log, tick);
    shorten(log.ticks, kept);
    shorten(log.events, kept);
}

int64_t logged_ticks(const InputLog& log) { return log.ticks.count ? log.ticks[log.ticks.count - 1] + 1 : 0; }

}  // namespace rondo
