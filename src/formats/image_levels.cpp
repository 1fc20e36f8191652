// Premultiplying, and making mip levels.
#include <string.h>

#include "formats/image_data.h"
#include "formats/srgb.h"

namespace rondo {

static uint8_t premultiply(int channel, int alpha) { return static_cast<uint8_t>((channel * alpha + 127) / 255); }

static Color premultiplied(Color color) {
    return {premultiply(color.r, color.a), premultiply(color.g, color.a), premultiply(color.b, color.a), color.a};
}

void premultiply_pixels(Span<Color> pixels) {
    for (Color& pixel : pixels) {
        if (pixel.a != 255) pixel = premultiplied(pixel);
    }
}

ImageData view_pixels(const Color* pixels, int width, int height, ImageUsage usage) {
    RONDO_ASSERT(min(width, height) >= 1 && max(width, height) <= max_image_side);
    ImageData image = {.width = width, .height = height, .level_count = 1, .usage = usage};
    image.levels[0] = {reinterpret_cast<const uint8_t*>(pixels), level_size(image, 0)};
    for (int i = 0; i < width * height && !image.has_holes; ++i) image.has_holes = pixels[i].a < 128;
    return image;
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

/// `decode` turns a pixel into something that can be averaged, and `encode` turns the average back.
static void average(const Color* pixels, int width, int height, Color* halved, auto decode, auto encode) {
    for (int y = 0; y < mip_side(height, 1); ++y) {
        const Footprint rows = footprint(height, y);
        for (int x = 0; x < mip_side(width, 1); ++x) {
            const Footprint columns = footprint(width, x);
            Vec4 sum;
            for (int row = 0; row < rows.count; ++row) {
                const Color* first = pixels + (2 * y + row) * width + 2 * x;
                for (int column = 0; column < columns.count; ++column) {
                    sum += decode(first[column]) * (rows.weights[row] * columns.weights[column]);
                }
            }
            *halved++ = encode(sum);
        }
    }
}

// The pixel's light times its alpha, and that alpha, which runs to 255.
static Vec4 to_light(const SrgbTables& tables, Color pixel) {
    const int alpha = pixel.a;
    if (alpha == 0) return {};
    const auto decode = [&](int channel) {
        return tables.decoded[alpha == 255 ? channel : min((channel * 255 + alpha / 2) / alpha, 255)];
    };
    return Vec4{decode(pixel.r), decode(pixel.g), decode(pixel.b), 1} * static_cast<float>(alpha);
}

static Color from_light(const SrgbTables& tables, Vec4 sum) {
    const uint8_t alpha = detail::to_channel(sum.w);
    const Vec4 light = alpha ? sum / sum.w : Vec4{};
    return premultiplied(
        {encode_srgb(tables, light.x), encode_srgb(tables, light.y), encode_srgb(tables, light.z), alpha});
}

static Vec4 to_values(Color pixel) { return {1.0f * pixel.r, 1.0f * pixel.g, 1.0f * pixel.b, 1.0f * pixel.a}; }

static Color from_values(Vec4 values) {
    using detail::to_channel;
    return {to_channel(values.x), to_channel(values.y), to_channel(values.z), to_channel(values.w)};
}

static Color from_normals(Vec4 values) {
    constexpr float zero = 127.5f;
    const Vec3 sum = {values.x - zero, values.y - zero, values.z - zero};
    // Opposite normals cancel, and leave only rounding to point the way.
    const Vec3 normal = (length(sum) > 1 ? normalize(sum) : Vec3{0, 0, 1}) * zero;
    return from_values({normal.x + zero, normal.y + zero, normal.z + zero, values.w});
}

void halve_pixels(const uint8_t* pixels, int width, int height, uint8_t* halved, ImageUsage usage) {
    const Color* from = reinterpret_cast<const Color*>(pixels);
    Color* to = reinterpret_cast<Color*>(halved);
    if (usage != ImageUsage::Color) {
        return average(from, width, height, to, to_values, usage == ImageUsage::Normal ? from_normals : from_values);
    }
    const SrgbTables& tables = srgb_tables();
    const auto decode = [&](Color pixel) { return to_light(tables, pixel); };
    const auto encode = [&](Vec4 sum) { return from_light(tables, sum); };
    average(from, width, height, to, decode, encode);
}

void add_mip_levels(Arena& arena, ImageData& image, int level_count) {
    RONDO_ASSERT(image.format == PixelFormat::Rgba8 && image.level_count >= 1);
    while (image.level_count < min(level_count, full_level_count(image.width, image.height))) {
        const int last = image.level_count - 1;
        const size_t size = level_size(image, last + 1);
        uint8_t* halved = push_uninitialized(arena, size, 4);
        halve_pixels(image.levels[last].data, mip_side(image.width, last), mip_side(image.height, last), halved,
                     image.usage);
        image.levels[image.level_count++] = {halved, size};
    }
}

ImageData prepare_image(Arena& arena, const uint8_t* pixels, int width, int height, ImageFilter filter) {
    const size_t size = sizeof(Color) * width * height;
    Color* copy = static_cast<Color*>(memcpy(push_uninitialized(arena, size, 4), pixels, size));
    premultiply_pixels({copy, width * height});
    ImageData image = view_pixels(copy, width, height);
    image.filter = filter;
    if (filter == ImageFilter::Linear) add_mip_levels(arena, image);
    return image;
}

}  // namespace rondo
