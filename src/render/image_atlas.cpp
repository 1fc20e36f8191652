#include "render/image_atlas.h"

#include "assets/assets.h"

namespace rondo {

// A larger image would fill the pages too soon, and shimmer when small, as they have few levels.
static constexpr int largest_shared_side = 256;

bool refresh_image_atlas(ImageAtlas& atlas) {
    const bool had_late = atlas.has_given_late;
    atlas.has_given_late = false;
    if (atlas.edition != 0 && atlas.assets_version == assets_version()) return had_late;
    resize_arena(atlas.arena, 0);
    atlas = {.arena = atlas.arena, .edition = next_atlas_edition(), .assets_version = assets_version()};
    return true;
}

/// The corner of the image's pixels, if they are in a page that the cooker has packed.
static bool find_cooked_spot(ImageAtlas& atlas, const ImageData& data, PageSpot& corner) {
    if (!data.page) return false;
    int index = 0;
    while (index < atlas.cooked_pages.count && atlas.cooked_pages[index] != data.page) ++index;
    if (index == max_cooked_pages) return false;
    if (index == atlas.cooked_pages.count) add(atlas.cooked_pages, data.page);
    corner = {first_cooked_page + index, data.page_x, data.page_y};
    return true;
}

static bool find_room(ImageAtlas& atlas, const ImageData& data, PageSpot& spot) {
    if (data.page || max(data.width, data.height) > largest_shared_side) return false;
    const bool nearest = data.filter == ImageFilter::Nearest;
    // A single pixel looks the same either way, so it joins the pages that its filter usually has.
    const bool has_mips = data.width * data.height == 1 ? !nearest : data.level_count > 1;
    return find_spot(atlas.shelves[nearest][has_mips], image_pages[nearest][has_mips], with_gutters(data.width),
                     with_gutters(data.height), spot);
}

detail::ImagePlace place_image(ImageAtlas& atlas, Image image) {
    if (!image) return {image, blank_page.first, {white_source[0], white_source[1]}, {}};
    if (const PlacedImage* known = find(atlas.by_id, image.id)) return known->place;
    if (!has_arrived(image)) {
        atlas.has_given_late = true;
        return {image, late_texture, {white_source[0], white_source[1]}, {}};
    }

    const ImageData& data = image_data(image);
    PlacedImage placed = {.width = data.width, .height = data.height, .older = atlas.newest};
    PageSpot corner = {page_count + atlas.by_id.count};
    if (!find_cooked_spot(atlas, data, corner) && find_room(atlas, data, placed.spot)) {
        corner = {placed.spot.page, placed.spot.x + image_gutter, placed.spot.y + image_gutter};
    }
    placed.place = {
        .image = image,
        .texture = corner.page,
        .source = {detail::pack_texel(corner.x, corner.y),
                   detail::pack_texel(corner.x + data.width, corner.y + data.height)},
        .sharp_size = Vec2{static_cast<float>(data.width), static_cast<float>(data.height)} * detail::sharp_scale,
    };
    atlas.newest = &insert(atlas.by_id, atlas.arena, image.id, placed);
    return placed.place;
}

}  // namespace rondo
