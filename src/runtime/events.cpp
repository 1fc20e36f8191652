#include "runtime/events.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "base/watch.h"
#include "layout/print_json.h"

namespace rondo {

static void write_raw(ByteWriter& writer, const char* text) { write_bytes(writer, text, strlen(text)); }

static void write_string(ByteWriter& writer, const char* before, const char* text) {
    write_raw(writer, before);
    print_json_string(writer, {reinterpret_cast<const uint8_t*>(text), strlen(text)});
}

static void write_watched_values(ByteWriter& writer) {
    if (watched_values().count == 0) return;
    const char* before = ",\"watches\":{";
    for (const WatchedValue& value : watched_values()) {
        write_string(writer, before, value.name.text);
        write_string(writer, ":", value.text.text);
        before = ",";
    }
    write_raw(writer, "}");
}

void write_event_line(ByteWriter& writer, const RunEvent& event) {
    char field[48];
    write_string(writer, "{\"event\":", event.name);
    snprintf(field, sizeof field, ",\"tick\":%" PRId64, event.tick);
    write_raw(writer, field);
    if (event.message) write_string(writer, ",\"message\":", event.message);
    if (event.with_hash) {
        snprintf(field, sizeof field, ",\"hash\":\"%016" PRIx64 "\"",
                 event.simulation ? hash_simulation(*event.simulation) : 0);
        write_raw(writer, field);
    }
    write_raw(writer, ",\"state\":");
    if (event.simulation) {
        print_state(writer, *event.simulation);
    } else {
        write_raw(writer, "null");
    }
    write_watched_values(writer);
    write_raw(writer, "}\n");
}

}  // namespace rondo
