#include "layout/field_path.h"

#include <stdio.h>
#include <string.h>

namespace rondo {

static void append_path(PathText& spelt, const FieldPath& path) {
    if (path.parent) append_path(spelt, *path.parent);
    const size_t length = strlen(spelt.text);
    char* end = spelt.text + length;
    const size_t room = sizeof spelt.text - length;
    if (path.name) {
        snprintf(end, room, "%s%s", path.parent && path.name[0] ? "." : "", path.name);
    } else if (path.index >= 0) {
        snprintf(end, room, "[%d]", path.index);
    } else {
        snprintf(end, room, "[]");
    }
}

PathText spell_path(const FieldPath& path) {
    PathText spelt;
    append_path(spelt, path);
    return spelt;
}

}  // namespace rondo
