#include "render/textures.h"

#include "assets/assets.h"

namespace rondo {

static const PageKind& kind_of(TextureId page) {
    if (page >= glyph_pages.first) return glyph_pages;
    if (page >= pixel_art_pages.first) return pixel_art_pages;
    return page >= smooth_pages.first ? smooth_pages : blank_page;
}

static gpu::Texture page_texture(Textures& textures, gpu::Device& device, TextureId id) {
    ImageTexture& page = textures.pages[id];
    if (page.texture) return page.texture;
    const PageKind& kind = kind_of(id);
    const float side = static_cast<float>(kind.side);
    page = {
        gpu::create_texture(device, {kind.label, kind.side, kind.side, kind.level_count}), {side, side}, kind.nearest};
    const Color white[white_side * white_side];
    for (int level = 0; level < kind.level_count; ++level) {
        const int square = white_side >> level;
        gpu::write_texture(device, page.texture, {level, 0, 0, square, square, bytes_in(white, square * square)});
    }
    return page.texture;
}

void start_textures(Textures& textures, gpu::Device& device) {
    textures.whole_memory = reserve_arena(32 * megabyte, "texture table");
    page_texture(textures, device, blank_page.first);
}

static void upload(Textures& textures, gpu::Device& device, const PlacedImage& placed, Arena& work) {
    if (!is_page(placed.place.texture)) return;
    // The assets may have changed since it was placed, so only the data itself knows its size.
    const ImageData& data = image_data(placed.place.image);
    const Color* source = reinterpret_cast<const Color*>(data.levels[0].data);
    int width = with_gutters(placed.width);
    int height = with_gutters(placed.height);
    Color* pixels = push_room<Color>(work, width * height);
    for (int y = 0; y < height; ++y) {
        const Color* row = source + clamp(y - image_gutter, 0, data.height - 1) * data.width;
        for (int x = 0; x < width; ++x) pixels[y * width + x] = row[clamp(x - image_gutter, 0, data.width - 1)];
    }

    const PageSpot spot = placed.spot;
    for (int level = 0;; ++level) {
        gpu::write_texture(device, page_texture(textures, device, spot.page),
                           {level, spot.x >> level, spot.y >> level, width, height, bytes_in(pixels, width * height)});
        if (level + 1 == kind_of(spot.page).level_count) return;
        Color* halved = push_room<Color>(work, width * height / 4);
        halve_pixels(&pixels->r, width, height, &halved->r);
        pixels = halved;
        width /= 2;
        height /= 2;
    }
}

static void upload(Textures& textures, gpu::Device& device, const PlacedGlyph& placed, Arena& work) {
    const GlyphBitmap& bitmap = placed.bitmap;
    if (!bitmap.coverage) return;
    const int width = bitmap.width + 2 * glyph_border;
    const int height = bitmap.height + 2 * glyph_border;
    Color* pixels = static_cast<Color*>(push_bytes(work, sizeof(Color) * width * height, alignof(Color)));
    for (int y = 0; y < bitmap.height; ++y) {
        for (int x = 0; x < bitmap.width; ++x) {
            const uint8_t coverage = bitmap.coverage[y * bitmap.width + x];
            pixels[(y + glyph_border) * width + x + glyph_border] = {coverage, coverage, coverage, coverage};
        }
    }
    gpu::write_texture(device, page_texture(textures, device, placed.spot.page),
                       {0, placed.spot.x, placed.spot.y, width, height, bytes_in(pixels, width * height)});
}

void update_pages(Textures& textures, gpu::Device& device, const Canvas& canvas, Arena& work) {
    const auto catch_up = [&](const auto& atlas, uint64_t& edition, auto& newest) {
        if (edition != atlas.edition) newest = nullptr;
        for (auto placed = atlas.newest; placed != newest; placed = placed->older) {
            const size_t mark = work.used;
            upload(textures, device, *placed, work);
            resize_arena(work, mark);
        }
        edition = atlas.edition;
        newest = atlas.newest;
    };
    catch_up(canvas.images, textures.image_edition, textures.newest_image);
    catch_up(canvas.glyphs, textures.glyph_edition, textures.newest_glyph);
}

static gpu::Texture upload_whole(gpu::Device& device, const ImageData& data) {
    const int largest = gpu::limits_of(device).texture_side;
    int first = 0;
    while (first + 1 < data.level_count && max(data.width, data.height) >> first > largest) ++first;
    const gpu::Texture texture = gpu::create_texture(
        device, {"image", mip_side(data.width, first), mip_side(data.height, first), data.level_count - first});
    for (int level = first; texture && level < data.level_count; ++level) {
        gpu::write_texture(
            device, texture,
            {level - first, 0, 0, mip_side(data.width, level), mip_side(data.height, level), data.levels[level]});
    }
    return texture;
}

static bool has_holes(Bytes pixels) {
    for (size_t alpha = 3; alpha < pixels.size; alpha += 4) {
        if (pixels.data[alpha] < 128) return true;
    }
    return false;
}

const ImageTexture& whole_texture(Textures& textures, gpu::Device& device, Image image) {
    const ImageTexture& blank = textures.pages[blank_page.first];
    if (!image) return blank;
    const ImageTexture* whole = find(textures.whole_images, image.id);
    if (!whole) {
        const ImageData& data = image_data(image);
        const Vec2 size = {static_cast<float>(data.width), static_cast<float>(data.height)};
        whole =
            &insert(textures.whole_images, textures.whole_memory, image.id,
                    {upload_whole(device, data), size, data.filter == ImageFilter::Nearest, has_holes(data.levels[0])});
    }
    return whole->texture ? *whole : blank;
}

void forget_whole_textures(Textures& textures, gpu::Device& device) {
    for (const auto& entry : textures.whole_images.entries) {
        if (entry.value) gpu::destroy_texture(device, entry.value->texture);
    }
    textures.whole_images = {};
    resize_arena(textures.whole_memory, 0);
}

}  // namespace rondo
