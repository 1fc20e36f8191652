// Atlas pages: shared textures, which let different images, or different glyphs, be one batch.
#pragma once

#include <rondo/quad_lanes.h>

#include "formats/image_data.h"

namespace rondo {

/// A texture as the canvas knows it. The renderer makes the real one when it is first drawn.
using TextureId = uint32_t;

/// Pages of one kind. They have consecutive ids.
struct PageKind {
    const char* label;
    TextureId first;
    int count;
    int side;
    int level_count;
    bool nearest;
};

inline constexpr PageKind blank_page = {"blank", 0, 1, 16, 1, false};
inline constexpr PageKind glyph_pages = {"glyph atlas", 1, 16, 1024, 1, false};

/// By whether their images have the nearest filter, and then by whether they have mip levels.
inline constexpr PageKind image_pages[2][2] = {
    {{"smooth atlas", 17, 8, 2048, 1, false}, {"smooth atlas with mips", 25, 8, 2048, page_level_count, false}},
    {{"pixel art atlas", 33, 8, 2048, 1, true}, {"pixel art atlas with mips", 41, 8, 2048, page_level_count, true}},
};

/// The pages that the cooker has packed take ids from here on, in the order in which they are first drawn.
inline constexpr TextureId first_cooked_page = 49;
inline constexpr int max_cooked_pages = 256;

/// From here on, each id is an image with a texture of its own.
inline constexpr TextureId page_count = first_cooked_page + max_cooked_pages;

/// Stands for an image that has not arrived. Its quads are left out of the frame.
inline constexpr TextureId late_texture = UINT32_MAX - 1;

/// Render targets take ids from here on, by their slots.
inline constexpr TextureId first_target_texture = UINT32_MAX / 2;

constexpr bool is_page(TextureId texture) { return texture < page_count; }

/// The middle of the white square that every page has, so that plain colour joins the batch of any page.
inline constexpr uint32_t white_source[2] = {detail::pack_texel(7, 7), detail::pack_texel(9, 9)};

struct PageSpot {
    TextureId page = 0;
    int x = 0;
    int y = 0;
};

/// Hands out room in rows, each for boxes of about one height.
struct Shelves {
    static constexpr int height_step = 8;

    int pages_used = 0;
    int free_y = 0;           ///< In the last page.
    PageSpot by_height[128];  ///< Where each open shelf goes on.
};

/// Returns false if the pages are full. Corners are multiples of 8 as long as all widths are.
bool find_spot(Shelves& shelves, const PageKind& kind, int width, int height, PageSpot& spot);

/// A number that no other call returns. An atlas takes one whenever it starts anew, which tells the
/// renderer that nothing it has uploaded still holds.
uint64_t next_atlas_edition();

}  // namespace rondo
