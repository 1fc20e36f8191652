// Maps from Tiled and LDtk.
#pragma once

#include "cook/import.h"

namespace rondo {

/// True of a map even if it is cut short, but not of the tilesets, templates and levels that maps refer to.
bool is_map(Bytes source);
Buffer cook_map(Import& import, Bytes source);

}  // namespace rondo
