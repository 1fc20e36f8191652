// Sprite sheets: Aseprite's own files, the JSON that it and TexturePacker export beside a picture, and grids.
#pragma once

#include "cook/import.h"

namespace rondo {

bool is_aseprite(Bytes source);
Buffer cook_aseprite(Import& import, Bytes source);

bool is_sheet_json(Bytes source);
Buffer cook_sheet_json(Import& import, Bytes source);

/// A picture whose settings give a cell size.
Buffer cook_grid(Import& import, Bytes source);

}  // namespace rondo
