// Tells pixel art from other pictures. docs/assets/images.md states the rule.
#pragma once

#include "cook/importers/image.h"

namespace rondo {

/// In doubt it says no: smoothing makes pixel art soft, but the lack of it makes anything else shimmer.
bool is_pixel_art(const Bitmap& bitmap);

}  // namespace rondo
