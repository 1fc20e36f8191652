// Reading pixels out of a level, which for BC1 and BC3 is what a GPU would do.
#include <string.h>

#include "formats/image_data.h"

namespace rondo {

template <class T>
static T number_at(const uint8_t* bytes) {
    T number;
    memcpy(&number, bytes, sizeof number);
    return number;
}

static Color from_565(int packed) {
    const auto widen = [](int value, int bits) {
        return static_cast<uint8_t>((value << bits | value) >> (2 * bits - 8));
    };
    return {widen(packed >> 11, 5), widen(packed >> 5 & 63, 6), widen(packed & 31, 5)};
}

static uint8_t between(int from, int to, int step, int steps) {
    return static_cast<uint8_t>((from * (steps - step) + to * step + steps / 2) / steps);
}

void block_palette(uint16_t first, uint16_t second, PixelFormat format, Color (&palette)[4]) {
    const Color from = palette[0] = from_565(first);
    const Color to = palette[1] = from_565(second);
    const auto color_at = [&](int step, int steps) {
        return Color{between(from.r, to.r, step, steps), between(from.g, to.g, step, steps),
                     between(from.b, to.b, step, steps)};
    };
    const bool has_hole = format == PixelFormat::Bc1 && first <= second;
    palette[2] = color_at(1, has_hole ? 2 : 3);
    palette[3] = has_hole ? rgba(0) : color_at(2, 3);
}

static void decode_alphas(const uint8_t* block, Color (&pixels)[16]) {
    uint8_t palette[8] = {block[0], block[1], 0, 0, 0, 0, 0, 255};
    const int steps = block[0] > block[1] ? 7 : 5;
    for (int step = 1; step < steps; ++step) palette[step + 1] = between(block[0], block[1], step, steps);
    const uint64_t choices = number_at<uint64_t>(block) >> 16;
    for (int i = 0; i < 16; ++i) pixels[i].a = palette[choices >> 3 * i & 7];
}

static void decode_block(const uint8_t* block, PixelFormat format, Color (&pixels)[16]) {
    const uint8_t* colors = format == PixelFormat::Bc3 ? block + 8 : block;
    Color palette[4];
    block_palette(number_at<uint16_t>(colors), number_at<uint16_t>(colors + 2), format, palette);
    const uint32_t choices = number_at<uint32_t>(colors + 4);
    for (int i = 0; i < 16; ++i) pixels[i] = palette[choices >> 2 * i & 3];
    if (format == PixelFormat::Bc3) decode_alphas(block, pixels);
}

static void read_blocks(const ImageData& image, int level, PixelBox box, Color* pixels, int stride) {
    const int block_size = image.format == PixelFormat::Bc1 ? 8 : 16;
    const int blocks_in_row = (mip_side(image.width, level) + 3) / 4;
    const int right = box.x + box.width;
    const int bottom = box.y + box.height;
    Color block[16];
    for (int top = box.y / 4 * 4; top < bottom; top += 4) {
        for (int left = box.x / 4 * 4; left < right; left += 4) {
            const int index = top / 4 * blocks_in_row + left / 4;
            decode_block(image.levels[level].data + index * block_size, image.format, block);
            for (int y = max(top, box.y); y < min(top + 4, bottom); ++y) {
                for (int x = max(left, box.x); x < min(left + 4, right); ++x) {
                    pixels[(y - box.y) * stride + x - box.x] = block[(y - top) * 4 + x - left];
                }
            }
        }
    }
}

void read_pixels(const ImageData& image, int level, PixelBox box, Color* pixels, int stride) {
    const int width = mip_side(image.width, level);
    RONDO_ASSERT(level < image.level_count && min(box.x, box.y) >= 0 && box.x + box.width <= width &&
                 box.y + box.height <= mip_side(image.height, level));
    if (image.format != PixelFormat::Rgba8) return read_blocks(image, level, box, pixels, stride);
    const Color* first = reinterpret_cast<const Color*>(image.levels[level].data) + box.y * width + box.x;
    for (int y = 0; y < box.height; ++y) memcpy(pixels + y * stride, first + y * width, sizeof(Color) * box.width);
}

void extrude_edges(Color* pixels, int stride, PixelBox inner, PixelBox outer) {
    const int last_x = inner.x + inner.width - 1;
    const int last_y = inner.y + inner.height - 1;
    for (int y = inner.y; y <= last_y; ++y) {
        Color* row = pixels + y * stride;
        for (int x = outer.x; x < inner.x; ++x) row[x] = row[inner.x];
        for (int x = last_x + 1; x < outer.x + outer.width; ++x) row[x] = row[last_x];
    }
    Color* left = pixels + outer.x;
    for (int y = outer.y; y < outer.y + outer.height; ++y) {
        const int nearest = clamp(y, inner.y, last_y);
        if (nearest != y) memcpy(left + y * stride, left + nearest * stride, sizeof(Color) * outer.width);
    }
}

}  // namespace rondo
