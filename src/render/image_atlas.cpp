#include "render/image_atlas.h"

#include "assets/assets.h"

namespace rondo {

// A larger image would fill the pages too soon, and shimmer when small, as they have few levels.
static constexpr int largest_shared_side = 256;

// So that rounding does not count an image at its own size as shrunk.
static constexpr float sharp_scale = 0.99f;

bool refresh_image_atlas(ImageAtlas& atlas) {
    if (atlas.edition != 0 && atlas.assets_version == assets_version()) return false;
    resize_arena(atlas.arena, 0);
    atlas = {.arena = atlas.arena, .edition = next_atlas_edition(), .assets_version = assets_version()};
    return true;
}

static bool find_room(ImageAtlas& atlas, const ImageData& data, PageSpot& spot) {
    if (max(data.width, data.height) > largest_shared_side) return false;
    const bool nearest = data.filter == ImageFilter::Nearest;
    return find_spot(nearest ? atlas.pixel_art : atlas.smooth, nearest ? pixel_art_pages : smooth_pages,
                     with_gutters(data.width), with_gutters(data.height), spot);
}

detail::ImagePlace place_image(ImageAtlas& atlas, Image image) {
    if (!image) return {image, blank_page.first, {white_source[0], white_source[1]}, {}};
    if (const PlacedImage* known = find(atlas.by_id, image.id)) return known->place;

    const ImageData& data = image_data(image);
    PlacedImage placed = {.width = data.width, .height = data.height, .older = atlas.newest};
    const bool shared = find_room(atlas, data, placed.spot);
    const int left = shared ? placed.spot.x + image_gutter : 0;
    const int top = shared ? placed.spot.y + image_gutter : 0;
    placed.place = {
        .image = image,
        .texture = shared ? placed.spot.page : page_count + atlas.by_id.count,
        .source = {detail::pack_texel(left, top), detail::pack_texel(left + data.width, top + data.height)},
        .sharp_size = Vec2{static_cast<float>(data.width), static_cast<float>(data.height)} * sharp_scale,
    };
    atlas.newest = &insert(atlas.by_id, atlas.arena, image.id, placed);
    return placed.place;
}

}  // namespace rondo
