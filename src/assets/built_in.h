// The assets that need no pack.
#pragma once

#include "formats/image_data.h"
#include "formats/model_data.h"

namespace rondo {

/// Null unless `model` is one of those in <rondo/assets.h>.
const ModelData* find_built_in_model(Model model);

/// Shows the placeholder with no message, for what stands in for a missing asset and draws with an image.
inline constexpr Image missing_image = {detail::hash_name("rondo:missing")};

/// Stands in for a missing image: a magenta and black chequerboard.
const ImageData& placeholder_image();

/// Stands in for a missing model: a magenta cube that shows in any light.
const ModelData& placeholder_model();

}  // namespace rondo
