#include "runtime/replay.h"

#include <inttypes.h>
#include <rondo/log.h>

#include "runtime/recorder.h"

namespace rondo {

int64_t ticks_to_play(const Recording& recording) {
    if (recording.end != RecordingEnd::CutShort || recording.hashes.count == 0) return recording.ticks;
    const int64_t last_hash = recording.hashes[recording.hashes.count - 1].tick;
    return max(recording.ticks, (last_hash / ticks_between_hashes + 1) * ticks_between_hashes);
}

void warn_of_differences(const Recording& recording, const char* name, const RecordingHeader& current) {
    const RecordingHeader& recorded = recording.header;
    if (recorded.code_hash != current.code_hash) {
        log_warning("%s: the code differs from what it was recorded with (%016" PRIx64 " then, %016" PRIx64 " now)",
                    name, recorded.code_hash, current.code_hash);
    }
    if (recorded.content_hash != current.content_hash) {
        log_warning("%s: the content of assets/ differs from what it was recorded with (%016" PRIx64
                    " then, %016" PRIx64 " now)",
                    name, recorded.content_hash, current.content_hash);
    }
    if (!(recorded.engine_version == current.engine_version)) {
        log_warning("%s: it was recorded with Rondo %s, and this is %s", name, recorded.engine_version.text,
                    current.engine_version.text);
    }
    if (recording.first_reload >= 0) {
        log_warning("%s: code or assets were reloaded at tick %" PRId64 " while it was recorded, so it may diverge",
                    name, recording.first_reload);
    }
    if (recording.end == RecordingEnd::CutShort) {
        log_warning("%s: it was cut short; playing the %" PRId64 " ticks that it has, and %" PRId64
                    " more with no new input in case a crash ended it",
                    name, recording.ticks, ticks_to_play(recording) - recording.ticks);
    }
}

bool check_replay(const Recording& recording, const char* name, const Simulation& simulation, Error& error) {
    const int64_t tick = simulation.world->clock.ticks;
    const int index = partition_point(recording.hashes, [&](const TickHash& hash) { return hash.tick < tick; });
    if (index == recording.hashes.count || recording.hashes[index].tick != tick) return true;
    if (recording.hashes[index].hash == hash_simulation(simulation)) return true;
    if (index == 0)
        return fail(error, "%s: the replay diverges at tick %" PRId64 ": the state is different from the start", name,
                    tick);
    return fail(error,
                "%s: the replay diverges at tick %" PRId64 "; the check before, %" PRId64
                " ticks earlier, still matched",
                name, tick, tick - recording.hashes[index - 1].tick);
}

}  // namespace rondo
