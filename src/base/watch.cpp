#include "base/watch.h"

#include <rondo/array.h>
#include <rondo/log.h>

#include "base/scratch.h"

namespace rondo {

static Array<WatchedValue, 64> values;

Span<const WatchedValue> watched_values() { return values; }

void age_watched_values(int longest) {
    remove_where(values, [&](WatchedValue& value) { return ++value.age > longest; });
}

void watch(const char* name, const char* text) {
    WatchedValue value;
    append(value.name, name ? name : "");
    append(value.text, text ? text : "null");
    for (WatchedValue& old : values) {
        if (old.name == value.name) return void(old = value);
    }
    if (!is_full(values)) return void(add(values, value));
    static bool warned = false;
    if (!warned) log_warning("\"%s\" is not shown: at most %d values can be watched", value.name.text, values.capacity);
    warned = true;
}

void watch(const char* name, Vec2 value) {
    Scratch scratch;
    watch(name, format_text(scratch, "%.3f, %.3f", value.x, value.y));
}

void watch(const char* name, Vec3 value) {
    Scratch scratch;
    watch(name, format_text(scratch, "%.3f, %.3f, %.3f", value.x, value.y, value.z));
}

void detail::watch_number(const char* name, double value) {
    Scratch scratch;
    const bool is_whole = __builtin_fabs(value) < 1e18 && value == __builtin_floor(value);
    watch(name, format_text(scratch, is_whole ? "%.0f" : "%.6g", value));
}

}  // namespace rondo
