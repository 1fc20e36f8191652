// From RGBA8 to what the import settings ask for.
#pragma once

#include "cook/import.h"
#include "formats/image_data.h"

namespace rondo {

constexpr bool wants_mipmaps(const ImportSettings& settings, ImageFilter filter) {
    return settings.mipmaps == Choice::Auto ? filter == ImageFilter::Linear : settings.mipmaps == Choice::Yes;
}

constexpr bool wants_blocks(CompressionChoice choice) {
    return choice != CompressionChoice::Auto && choice != CompressionChoice::None;
}

/// Every level of an RGBA8 image as blocks in `arena`, or the image itself if the choice is not for blocks.
ImageData compress_image(Arena& arena, const ImageData& image, CompressionChoice choice);

/// The root mean square of what the top level has lost, in the channel that has lost most.
double compression_error(const ImageData& original, const ImageData& compressed);

/// What the pack calls an image that is not a file of its own.
std::string texture_name(uint64_t content_hash);

}  // namespace rondo
