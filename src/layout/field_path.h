// Where a walk over a value has got to, kept on the stack and spelt out only when a message needs it.
#pragma once

#include <rondo/core.h>

namespace rondo {

struct FieldPath {
    const FieldPath* parent = nullptr;
    const char* name = nullptr;  ///< Of a field, or at the root of a type. Null for an element.
    int index = -1;              ///< Of an element; -1 stands for any.
};

struct PathText {
    char text[512] = "";
};

/// Such as `Game.enemies[3].name`.
PathText spell_path(const FieldPath& path);

}  // namespace rondo
