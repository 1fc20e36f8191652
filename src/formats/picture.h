// A screenshot in memory.
#pragma once

#include <rondo/color.h>

namespace rondo {

struct Picture {
    int width = 0;
    int height = 0;
    Color* pixels = nullptr;  ///< In rows from the top.
};

}  // namespace rondo
