// A cooked image.
#pragma once

#include <rondo/scalar.h>

#include "base/bytes.h"
#include "base/error.h"

namespace rondo {

inline constexpr int max_image_side = 16384;
inline constexpr int max_mip_levels = 15;

enum class PixelFormat : uint8_t { Rgba8 };
enum class ImageFilter : uint8_t { Linear, Nearest };

enum class ImageUsage : uint8_t {
    Color,   ///< sRGB-encoded, and then premultiplied by alpha.
    Data,    ///< Four unrelated linear values, such as roughness or occlusion.
    Normal,  ///< A unit vector in red, green and blue.
};

/// Pixels are sRGB-encoded and then premultiplied by alpha, in rows from the top.
struct ImageData {
    int width = 0;
    int height = 0;
    PixelFormat format = PixelFormat::Rgba8;
    ImageFilter filter = ImageFilter::Linear;
    int level_count = 0;  ///< 1, or the whole chain down to one pixel.
    Bytes levels[max_mip_levels] = {};
};

constexpr int mip_side(int side, int level) { return max(side >> level, 1); }

/// Writes the next mip level of RGBA8 pixels, filtered in linear light. Its sides are `mip_side(side, 1)`.
void halve_pixels(const uint8_t* pixels, int width, int height, uint8_t* halved);

/// Premultiplies RGBA8 pixels into `arena`, and for the linear filter adds the mip levels.
ImageData prepare_image(Arena& arena, const uint8_t* pixels, int width, int height,
                        ImageFilter filter = ImageFilter::Linear);

Bytes write_image_file(Arena& arena, const ImageData& image);

/// The pixels are kept in `arena`. An error gives the cause alone.
bool read_image_file(Bytes file, Arena& arena, ImageData& image, Error& error);

}  // namespace rondo
