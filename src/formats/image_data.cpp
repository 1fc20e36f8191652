#include "formats/image_data.h"

#include <rondo/color.h>
#include <rondo/vector.h>

#include "formats/cooked_file.h"
#include "formats/srgb.h"

namespace rondo {

static constexpr uint16_t image_version = 1;

static uint8_t premultiply(int channel, int alpha) { return static_cast<uint8_t>((channel * alpha + 127) / 255); }

static size_t level_size(const ImageData& image, int level) {
    return static_cast<size_t>(mip_side(image.width, level)) * static_cast<size_t>(mip_side(image.height, level)) * 4;
}

static int full_level_count(const ImageData& image) {
    int count = 1;
    while (max(image.width, image.height) >> count) ++count;
    return count;
}

/// The pixels under one pixel of the halved image, along one side.
struct Footprint {
    int count = 1;
    float weights[3] = {1};
};

// On an odd side each new pixel covers a little more than two old ones, so none is left out.
static Footprint footprint(int side, int index) {
    if (side == 1) return {};
    if (side % 2 == 0) return {2, {0.5f, 0.5f}};
    const int half = side / 2;
    const auto share = [side](int part) { return static_cast<float>(part) / static_cast<float>(side); };
    return {3, {share(half - index), share(half), share(index + 1)}};
}

// The pixel's light times its alpha, and that alpha, which runs to 255.
static Vec4 light_of(const SrgbTables& tables, const uint8_t* pixel) {
    const int alpha = pixel[3];
    if (alpha == 0) return {};
    const auto decode = [&](int channel) {
        return tables.decoded[alpha == 255 ? channel : min((channel * 255 + alpha / 2) / alpha, 255)];
    };
    return Vec4{decode(pixel[0]), decode(pixel[1]), decode(pixel[2]), 1} * static_cast<float>(alpha);
}

void halve_pixels(const uint8_t* pixels, int width, int height, uint8_t* halved) {
    const SrgbTables& tables = srgb_tables();
    for (int y = 0; y < mip_side(height, 1); ++y) {
        const Footprint rows = footprint(height, y);
        for (int x = 0; x < mip_side(width, 1); ++x) {
            const Footprint columns = footprint(width, x);
            Vec4 sum;
            for (int row = 0; row < rows.count; ++row) {
                const uint8_t* pixel = pixels + (static_cast<ptrdiff_t>(2 * y + row) * width + 2 * x) * 4;
                for (int column = 0; column < columns.count; ++column, pixel += 4) {
                    sum += light_of(tables, pixel) * (rows.weights[row] * columns.weights[column]);
                }
            }
            const uint8_t alpha = detail::to_channel(sum.w);
            const Vec4 light = alpha ? sum / sum.w : Vec4{};
            *halved++ = premultiply(encode_srgb(tables, light.x), alpha);
            *halved++ = premultiply(encode_srgb(tables, light.y), alpha);
            *halved++ = premultiply(encode_srgb(tables, light.z), alpha);
            *halved++ = alpha;
        }
    }
}

ImageData prepare_image(Arena& arena, const uint8_t* pixels, int width, int height, ImageFilter filter) {
    RONDO_ASSERT(min(width, height) >= 1 && max(width, height) <= max_image_side);
    ImageData image = {.width = width, .height = height, .filter = filter};
    image.level_count = filter == ImageFilter::Linear ? full_level_count(image) : 1;

    const size_t size = level_size(image, 0);
    uint8_t* top = push_uninitialized(arena, size, 4);
    for (size_t i = 0; i < size; i += 4) {
        for (size_t channel = i; channel < i + 3; ++channel) top[channel] = premultiply(pixels[channel], pixels[i + 3]);
        top[i + 3] = pixels[i + 3];
    }
    image.levels[0] = {top, size};

    for (int level = 1; level < image.level_count; ++level) {
        uint8_t* halved = push_uninitialized(arena, level_size(image, level), 4);
        halve_pixels(image.levels[level - 1].data, mip_side(width, level - 1), mip_side(height, level - 1), halved);
        image.levels[level] = {halved, level_size(image, level)};
    }
    return image;
}

Bytes write_image_file(Arena& arena, const ImageData& image) {
    ByteWriter writer = {arena};
    write_number<uint32_t>(writer, static_cast<uint32_t>(image.width));
    write_number<uint32_t>(writer, static_cast<uint32_t>(image.height));
    write_number<uint8_t>(writer, static_cast<uint8_t>(image.format));
    write_number<uint8_t>(writer, static_cast<uint8_t>(image.filter));
    write_number<uint16_t>(writer, static_cast<uint16_t>(image.level_count));
    for (int level = 0; level < image.level_count; ++level) {
        RONDO_ASSERT(image.levels[level].size == level_size(image, level));
        write_bytes(writer, image.levels[level].data, image.levels[level].size);
    }
    return finish_cooked_file(writer, CookedKind::Image, image_version);
}

bool read_image_file(Bytes file, Arena& arena, ImageData& image, Error& error) {
    ByteReader reader;
    if (!read_payload(file, CookedKind::Image, image_version, arena, reader.bytes, error)) return false;
    image = {};
    image.width = static_cast<int>(read_number<uint32_t>(reader));
    image.height = static_cast<int>(read_number<uint32_t>(reader));
    image.format = static_cast<PixelFormat>(read_number<uint8_t>(reader));
    image.filter = static_cast<ImageFilter>(read_number<uint8_t>(reader));
    image.level_count = read_number<uint16_t>(reader);
    if (image.format != PixelFormat::Rgba8 || image.filter > ImageFilter::Nearest) {
        return fail(error, "a newer version of Rondo made it");
    }
    if (min(image.width, image.height) < 1 || max(image.width, image.height) > max_image_side ||
        (image.level_count != 1 && image.level_count != full_level_count(image))) {
        return fail(error, "it is damaged: its size is impossible");
    }
    for (int level = 0; level < image.level_count; ++level) {
        image.levels[level] = read_bytes(reader, level_size(image, level));
    }
    return !reader.failed || fail(error, "it is damaged: pixels are missing");
}

}  // namespace rondo
