// A cooked image. docs/assets/images.md has the layout.
#pragma once

#include <rondo/assets.h>
#include <rondo/color.h>

#include "base/bytes.h"
#include "base/error.h"

namespace rondo {

inline constexpr int max_image_side = 16384;
inline constexpr int max_mip_levels = 15;

enum class PixelFormat : uint8_t { Rgba8, Bc1, Bc3 };
enum class ImageFilter : uint8_t { Linear, Nearest };

enum class ImageUsage : uint8_t {
    Color,   ///< sRGB-encoded, and then premultiplied by alpha.
    Data,    ///< Four unrelated linear values, such as roughness or occlusion.
    Normal,  ///< A unit vector in red, green and blue.
};

/// Pixels, or blocks of 4 x 4 of them, are in rows from the top.
struct ImageData {
    int width = 0;
    int height = 0;
    PixelFormat format = PixelFormat::Rgba8;
    ImageFilter filter = ImageFilter::Linear;
    int level_count = 0;  ///< 0 for a member of an atlas, and for nothing else.
    Bytes levels[max_mip_levels] = {};
    ImageUsage usage = ImageUsage::Color;
    bool has_holes = false;  ///< Some pixel is less than half opaque.

    /// A member of an atlas has its pixels in this other image, with their top left at `page_x`, `page_y`.
    Image page = {};
    int page_x = 0;
    int page_y = 0;
};

/// The page of an atlas has a white square in its top left, so that plain colour can join its batch.
inline constexpr int white_side = 16;
/// It has no more mip levels than this, which is as far as its members are kept apart.
inline constexpr int page_level_count = 4;

constexpr int mip_side(int side, int level) { return max(side >> level, 1); }

/// Of the chain that goes down to one pixel.
int full_level_count(int width, int height);

/// In bytes.
size_t level_size(const ImageData& image, int level);

Bytes write_image_file(Arena& arena, const ImageData& image);

/// The pixels are kept in `arena`, or left in `file` if they are not compressed. An error gives the cause alone.
bool read_image_file(Bytes file, Arena& arena, ImageData& image, Error& error);

// Making levels. These take RGBA8 alone.

/// An image of one level that views these pixels, which are already as `usage` says.
ImageData view_pixels(const Color* pixels, int width, int height, ImageUsage usage = ImageUsage::Color);

void premultiply_pixels(Span<Color> pixels);

/// Writes the next mip level, whose sides are `mip_side(side, 1)`. Colour is averaged in linear light.
void halve_pixels(const uint8_t* pixels, int width, int height, uint8_t* halved, ImageUsage usage = ImageUsage::Color);

/// Adds levels in `arena` until there are `level_count`, or the chain is whole.
void add_mip_levels(Arena& arena, ImageData& image, int level_count = max_mip_levels);

/// Premultiplies a copy of the pixels, and for the linear filter adds the mip levels.
ImageData prepare_image(Arena& arena, const uint8_t* pixels, int width, int height,
                        ImageFilter filter = ImageFilter::Linear);

// Reading levels, of any format.

struct PixelBox {
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;
};

/// Writes the pixels of a box that lies within the level, in rows that start `stride` pixels apart.
void read_pixels(const ImageData& image, int level, PixelBox box, Color* pixels, int stride);

/// Repeats the edges of `inner` until they fill `outer`. Both are boxes of `pixels`.
void extrude_edges(Color* pixels, int stride, PixelBox inner, PixelBox outer);

/// The four colours that the pixels of a block choose from, given its two in RGB565.
void block_palette(uint16_t first, uint16_t second, PixelFormat format, Color (&palette)[4]);

}  // namespace rondo
