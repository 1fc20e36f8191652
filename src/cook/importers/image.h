// Pictures, on their own or inside other files.
#pragma once

#include <rondo/assets.h>

#include "cook/import.h"

namespace rondo {

bool is_image(Bytes source);
Buffer cook_image(Import& import, Bytes source);

struct TextureDesc {
    ImageFilter filter = ImageFilter::Linear;
    bool opaque = false;  ///< Ignores the alpha channel, and keeps the colours that it would hide.
};

/// Adds a picture from inside another file to the import's extras. Its name comes from its content, so
/// models that use the same picture share one image.
Image cook_texture(Import& import, Bytes source, TextureDesc desc);

}  // namespace rondo
