#pragma once

#include <rondo/rondo.h>
using namespace rondo;

/// What outlasts a level. All other state is in the levels' structs and in entities, and all of it outlives a reload.
struct Game {
    bool shows_debug_view = false;
    bool has_full_detail = true;
};
