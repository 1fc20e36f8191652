// Fonts: TrueType, OpenType and collections of them.
#pragma once

#include "cook/import.h"

namespace rondo {

bool is_font(Bytes source);
Buffer cook_font(Import& import, Bytes source);

}  // namespace rondo
