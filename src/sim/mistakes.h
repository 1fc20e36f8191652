// A tick that asks an asset for what it lacks does so sixty times a second, and is told once.
#pragma once

#include <rondo/array.h>

#include "assets/assets.h"

namespace rondo {

struct Mistakes {
    Array<uint64_t, 64> known;
    uint32_t version = 0;
};

/// Once they are full it says no, until the assets change.
inline bool is_new_mistake(Mistakes& mistakes, uint64_t key) {
    if (mistakes.version != assets_version()) clear(mistakes.known);
    mistakes.version = assets_version();
    for (const uint64_t other : mistakes.known) {
        if (other == key) return false;
    }
    if (is_full(mistakes.known)) return false;
    add(mistakes.known, key);
    return true;
}

}  // namespace rondo
