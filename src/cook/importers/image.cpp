#include "cook/importers/image.h"

#include <algorithm>

#include "base/hash.h"
#include "cook/importers/image/decoders.h"
#include "cook/importers/image/encoding.h"
#include "cook/importers/image/pages.h"
#include "cook/importers/image/pixel_art.h"

namespace rondo {

// Smaller textures save little, and many are palettes, of which one texel colours a whole face.
static constexpr size_t most_lossless_texels = 512 * 512;
// As a root mean square, in levels of 255. It is a signal-to-noise ratio of 34 dB.
static constexpr double tolerable_block_error = 5;

bool is_image(Bytes source) { return is_png(source) || is_jpeg(source) || is_bmp(source) || is_tga(source); }

static ImageFilter chosen_filter(const ImportSettings& settings, ImageFilter otherwise) {
    if (settings.filter == FilterChoice::Auto) return otherwise;
    return settings.filter == FilterChoice::Nearest ? ImageFilter::Nearest : ImageFilter::Linear;
}

/// Changes the bitmap in place, and views it.
static ImageData top_level_of(Bitmap& bitmap, TextureDesc desc) {
    const Span<Color> pixels = {bitmap.pixels.data(), bitmap.width * bitmap.height};
    if (desc.opaque) {
        for (Color& pixel : pixels) pixel.a = 255;
    }
    if (desc.usage == ImageUsage::Color) premultiply_pixels(pixels);
    ImageData image = view_pixels(pixels.items, bitmap.width, bitmap.height, desc.usage);
    image.filter = desc.filter;
    return image;
}

static void warn_of_lost_alpha(Import& import, const Bitmap& bitmap) {
    const auto is_partial = [](Color pixel) { return pixel.a != 0 && pixel.a != 255; };
    if (import.settings.compression == CompressionChoice::Bc1 && std::ranges::any_of(bitmap.pixels, is_partial)) {
        warn(import, "BC1 makes each pixel either opaque or transparent; set compression = \"bc\" to keep the alpha");
    }
}

static void describe_source(Import& import, const Bitmap& bitmap) {
    std::vector<double> mean(4);
    for (const Color pixel : bitmap.pixels) {
        mean[0] += pixel.r;
        mean[1] += pixel.g;
        mean[2] += pixel.b;
        mean[3] += pixel.a;
    }
    for (double& channel : mean) channel /= static_cast<double>(bitmap.pixels.size());
    import.facts.push_back({"width", int64_t { bitmap.width }});
    import.facts.push_back({"height", int64_t { bitmap.height }});
    import.facts.push_back({"mean_rgba", mean});
}

static void describe_result(Import& import, const ImageData& image, bool joins_atlas) {
    constexpr const char* formats[] = {"rgba8", "bc1", "bc3"};
    import.facts.push_back({"filter", std::string(image.filter == ImageFilter::Nearest ? "nearest" : "linear")});
    if (joins_atlas) return import.facts.push_back({"atlas", std::string(import.settings.atlas)});
    import.facts.push_back({"pixel_format", std::string(formats[static_cast<int>(image.format)])});
    import.facts.push_back({"mip_levels", int64_t { image.level_count }});
}

// A GPU takes blocks only if they fill the top level exactly, and in a normal map they show in every highlight.
static bool may_compress(const ImageData& image) {
    return image.usage != ImageUsage::Normal && image.filter == ImageFilter::Linear && image.width % 4 == 0 &&
           image.height % 4 == 0 && image.levels[0].size > sizeof(Color) * most_lossless_texels;
}

/// Where the settings leave the choice open, it takes blocks if they are worth it and hardly show.
static ImageData compress_if_unharmed(Arena& arena, const ImageData& image, CompressionChoice choice) {
    if (choice != CompressionChoice::Auto || !may_compress(image)) return compress_image(arena, image, choice);
    const ImageData blocks = compress_image(arena, image, CompressionChoice::Bc);
    return compression_error(image, blocks) <= tolerable_block_error ? blocks : image;
}

Buffer cook_image(Import& import, Bytes source) {
    const ImportSettings& settings = import.settings;
    Bitmap bitmap = decode_picture(source);
    if (import.inspecting) describe_source(import, bitmap);
    const ImageFilter natural = is_pixel_art(bitmap) ? ImageFilter::Nearest : ImageFilter::Linear;
    ImageData image = top_level_of(bitmap, {.filter = chosen_filter(settings, natural)});
    warn_of_lost_alpha(import, bitmap);

    // A member of an atlas gets its levels and its compression later, as part of its page.
    const bool joins_atlas = *settings.atlas && fits_in_page(image);
    if (*settings.atlas && !joins_atlas) {
        warn(import, "it is left out of the atlas \"%s\", which takes up to %d pixels a side", settings.atlas,
             largest_packed_side);
    }
    WorkArena arena;
    if (!joins_atlas) {
        if (wants_mipmaps(settings, image.filter)) add_mip_levels(arena, image);
        // Whoever saved a JPEG has chosen size over exactness, and would not want it ten times as large.
        image = (is_jpeg(source) ? compress_if_unharmed : compress_image)(arena, image, settings.compression);
    }
    if (import.inspecting) describe_result(import, image, joins_atlas);
    return copy_of(write_image_file(arena, image));
}

static Buffer cook_model_texture(Import& import, Bitmap bitmap, TextureDesc desc) {
    WorkArena arena;
    desc.filter = chosen_filter(import.settings, desc.filter);
    ImageData image = top_level_of(bitmap, desc);
    warn_of_lost_alpha(import, bitmap);
    if (wants_mipmaps(import.settings, image.filter)) add_mip_levels(arena, image);
    return copy_of(write_image_file(arena, compress_if_unharmed(arena, image, import.settings.compression)));
}

/// Cooks a texture unless the import has it already. The name covers all that the result depends on.
static Image add_texture(Import& import, uint64_t content, TextureDesc desc, auto make_bitmap) {
    Hasher hasher;
    mix_value(hasher, content);
    mix_value(hasher, chosen_filter(import.settings, desc.filter));
    mix_value(hasher, desc.opaque);
    mix_value(hasher, desc.usage);
    mix_value(hasher, import.settings.compression);
    mix_value(hasher, import.settings.mipmaps);
    const std::string name = texture_name(finish_hash(hasher));
    if (!import.extras.contains(name)) import.extras[name] = cook_model_texture(import, make_bitmap(), desc);
    return {detail::hash_name(name.c_str())};
}

Image cook_texture(Import& import, Bytes source, TextureDesc desc) {
    return add_texture(import, hash_bytes(source.data, source.size), desc, [&] { return decode_picture(source); });
}

Image cook_texture(Import& import, const Bitmap& bitmap, TextureDesc desc) {
    const uint64_t content = hash_bytes(bitmap.pixels.data(), sizeof(Color) * bitmap.pixels.size(), bitmap.width);
    return add_texture(import, content, desc, [&] { return bitmap; });
}

std::vector<AtlasPlace> pack_atlas(Import& import, std::span<const Bitmap> bitmaps, ImageFilter filter) {
    std::vector<Bitmap> copies(bitmaps.begin(), bitmaps.end());
    std::vector<ImageData> pictures;
    pictures.reserve(copies.size());
    for (Bitmap& copy : copies) pictures.push_back(top_level_of(copy, {}));
    return pack_pages(pictures, page_style(import.settings, chosen_filter(import.settings, filter)), import.extras);
}

}  // namespace rondo
