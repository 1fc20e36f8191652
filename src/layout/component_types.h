// Telling which of a game's types are components.
#pragma once

#include <string.h>

#include "layout/layout.h"

namespace rondo {

/// Each use of `T` as a component puts a `detail::Component<T>` in the layout. Gives that `T`, or else null.
inline const Type* component_announced_by(const Type& type) {
    constexpr char start[] = "rondo::detail::Component<";
    const bool is_announcement = strncmp(type.name, start, sizeof start - 1) == 0 && type.fields.count == 1;
    return is_announcement ? type.fields[0].type : nullptr;
}

}  // namespace rondo
