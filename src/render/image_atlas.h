// Decides where each image that is drawn as a sprite goes. The renderer uploads it there later.
#pragma once

#include <rondo/array.h>

#include "render/id_table.h"
#include "render/pages.h"

namespace rondo {

/// An image's edge is repeated this far around it: one texel of a page's smallest level.
inline constexpr int image_gutter = 1 << (page_level_count - 1);

constexpr int with_gutters(int side) { return static_cast<int>(align_up(side, image_gutter)) + 2 * image_gutter; }

struct PlacedImage {
    detail::ImagePlace place = {};
    int width = 0;
    int height = 0;
    PageSpot spot = {};  ///< The corner of its gutter, if it is to be copied into a page.
    const PlacedImage* older = nullptr;
};

struct ImageAtlas {
    Arena arena;
    uint64_t edition = 0;
    uint32_t assets_version = 0;
    Shelves shelves[2][2] = {};  ///< Of `image_pages`.
    Array<Image, max_cooked_pages> cooked_pages = {};
    IdTable<PlacedImage> by_id = {};
    const PlacedImage* newest = nullptr;
    bool has_given_late = false;
};

/// Starts anew if the assets have changed, or if it has never started. Returns whether any place that it
/// has given out is now wrong.
bool refresh_image_atlas(ImageAtlas& atlas);

/// A null image is the white of the blank page.
detail::ImagePlace place_image(ImageAtlas& atlas, Image image);

}  // namespace rondo
