#include "cook/importers/image/encoding.h"

#include <stb/stb_dxt.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>

#include "formats/pack.h"

namespace rondo {
namespace {

using Block = std::array<Color, 16>;

/// The eight bytes that BC1 and BC3 share.
struct ColorBlock {
    uint16_t first;
    uint16_t second;
    uint32_t choices;
};

Span<const Color> top_pixels(const ImageData& image) {
    return {reinterpret_cast<const Color*>(image.levels[0].data), image.width * image.height};
}

/// Past the image's edge it repeats that edge.
Block block_at(const ImageData& image, int level, int x, int y) {
    const int width = min(mip_side(image.width, level) - x, 4);
    const int height = min(mip_side(image.height, level) - y, 4);
    Block block;
    read_pixels(image, level, {x, y, width, height}, block.data(), 4);
    extrude_edges(block.data(), 4, {0, 0, width, height}, {0, 0, 4, 4});
    return block;
}

ColorBlock fit_colors(Block block) {
    for (Color& pixel : block) pixel.a = 255;
    ColorBlock colors;
    stb_compress_dxt_block(reinterpret_cast<uint8_t*>(&colors), &block[0].r, false, STB_DXT_HIGHQUAL);
    return colors;
}

int squared_distance(Color a, Color b) {
    return (a.r - b.r) * (a.r - b.r) + (a.g - b.g) * (a.g - b.g) + (a.b - b.b) * (a.b - b.b);
}

ColorBlock choose_colors(const Block& block, uint16_t first, uint16_t second, PixelFormat format) {
    Color palette[4];
    block_palette(first, second, format, palette);
    ColorBlock colors = {first, second, 0};
    for (int i = 0; i < 16; ++i) {
        const auto distance = [&](Color color) { return squared_distance(color, block[i]); };
        const bool is_hole = format == PixelFormat::Bc1 && block[i].a < 128;
        const Color* end = palette[3].a ? palette + 4 : palette + 3;
        const Color* choice = is_hole ? palette + 3 : std::ranges::min_element(&palette[0], end, {}, distance);
        colors.choices |= static_cast<uint32_t>(choice - palette) << 2 * i;
    }
    return colors;
}

// stb_dxt knows only opaque BC1. A block with its two colours the other way round trades one mix for a hole.
ColorBlock encode_bc1(Block block, ImageUsage usage) {
    if (usage != ImageUsage::Color) return fit_colors(block);
    const auto is_solid = [](Color pixel) { return pixel.a >= 128; };
    for (Color& pixel : block) {
        const auto straighten = [&](int channel) { return static_cast<uint8_t>(min(channel * 255 / pixel.a, 255)); };
        if (is_solid(pixel)) pixel = {straighten(pixel.r), straighten(pixel.g), straighten(pixel.b)};
    }
    if (std::ranges::all_of(block, is_solid)) return fit_colors(block);

    Block solid = block;
    if (const auto filler = std::ranges::find_if(block, is_solid); filler != block.end()) {
        std::ranges::replace_if(
            solid, [&](Color pixel) { return !is_solid(pixel); }, *filler);
    }
    const ColorBlock fit = fit_colors(solid);
    return choose_colors(block, std::min(fit.first, fit.second), std::max(fit.first, fit.second), PixelFormat::Bc1);
}

// Premultiplied colour is added to what is behind, so where there is no alpha it must be black exactly.
ColorBlock encode_bc3_colors(const Block& block, ImageUsage usage) {
    const ColorBlock fit = fit_colors(block);
    if (usage != ImageUsage::Color || std::ranges::all_of(block, &Color::a)) return fit;
    return choose_colors(block, std::max(fit.first, fit.second), 0, PixelFormat::Bc3);
}

void encode_level(const ImageData& image, int level, PixelFormat format, uint8_t* next) {
    for (int y = 0; y < mip_side(image.height, level); y += 4) {
        stop_if_cancelled();
        for (int x = 0; x < mip_side(image.width, level); x += 4) {
            const Block block = block_at(image, level, x, y);
            if (format == PixelFormat::Bc3) {
                uint8_t alphas[16];
                std::ranges::transform(block, alphas, &Color::a);
                stb_compress_bc4_block(next, alphas);
                next += 8;
            }
            const ColorBlock colors =
                format == PixelFormat::Bc3 ? encode_bc3_colors(block, image.usage) : encode_bc1(block, image.usage);
            memcpy(next, &colors, sizeof colors);
            next += sizeof colors;
        }
    }
}

}  // namespace

ImageData compress_image(Arena& arena, const ImageData& image, CompressionChoice choice) {
    if (!wants_blocks(choice)) return image;
    const Span<const Color> pixels = top_pixels(image);
    const bool is_opaque = std::all_of(pixels.begin(), pixels.end(), [](Color pixel) { return pixel.a == 255; });
    const bool takes_bc1 = choice == CompressionChoice::Bc1 || (choice == CompressionChoice::Bc && is_opaque);
    ImageData compressed = image;
    compressed.format = takes_bc1 ? PixelFormat::Bc1 : PixelFormat::Bc3;
    for (int level = 0; level < image.level_count; ++level) {
        const size_t size = level_size(compressed, level);
        uint8_t* blocks = push_uninitialized(arena, size, 8);
        encode_level(image, level, compressed.format, blocks);
        compressed.levels[level] = {blocks, size};
    }
    return compressed;
}

double compression_error(const ImageData& original, const ImageData& compressed) {
    uint64_t sums[4] = {};
    std::vector<Color> strip(4 * original.width);
    const uint8_t* expected = original.levels[0].data;
    for (int y = 0; y < original.height; y += 4) {
        const PixelBox box = {0, y, original.width, min(original.height - y, 4)};
        read_pixels(compressed, 0, box, strip.data(), box.width);
        const uint8_t* found = reinterpret_cast<const uint8_t*>(strip.data());
        for (int i = 0; i < 4 * box.width * box.height; ++i) {
            const int error = found[i] - *expected++;
            sums[i % 4] += error * error;
        }
    }
    return std::sqrt(static_cast<double>(std::ranges::max(sums)) / (original.width * original.height));
}

std::string texture_name(uint64_t content_hash) {
    return reserved_name_prefix + ("texture/" + std::to_string(content_hash));
}

}  // namespace rondo
