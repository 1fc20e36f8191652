// Pictures, on their own or inside other files.
#pragma once

#include <rondo/assets.h>
#include <rondo/color.h>

#include <span>

#include "cook/import.h"
#include "formats/image_data.h"

namespace rondo {

bool is_image(Bytes source);
Buffer cook_image(Import& import, Bytes source);

/// A decoded picture. Its alpha is straight, not premultiplied.
struct Bitmap {
    int width = 0;
    int height = 0;
    std::vector<Color> pixels = {};  ///< In rows from the top.

    bool operator==(const Bitmap&) const = default;
};

/// A transparent picture. Refuses a side that is under 1 or over `max_image_side`, before taking any memory.
Bitmap blank_bitmap(int64_t width, int64_t height);

/// Reads PNG, JPEG, TGA or BMP, and refuses a file that is damaged or cut short.
Bitmap decode_picture(Bytes source);

/// The import's settings overrule this.
struct TextureDesc {
    ImageFilter filter = ImageFilter::Linear;
    bool opaque = false;  ///< Ignores the alpha channel, and keeps the colours that it would hide.
    ImageUsage usage = ImageUsage::Color;
};

/// Adds a model's texture to the import's extras; a large one may be block-compressed. Its name comes from
/// its content, so models that use the same picture share one image.
Image cook_texture(Import& import, Bytes source, TextureDesc desc);
Image cook_texture(Import& import, const Bitmap& bitmap, TextureDesc desc);

/// Where a picture went, in pixels from the top left of its page.
struct AtlasPlace {
    Image page = {};
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;
};

/// Packs sprites into pages with their edges extruded, adds the pages to the import's extras, and gives each
/// one's place in the order of `bitmaps`. Equal pictures share a place. Pages are lossless and have this
/// `filter`, unless the import's settings say otherwise.
std::vector<AtlasPlace> pack_atlas(Import& import, std::span<const Bitmap> bitmaps, ImageFilter filter);

}  // namespace rondo
