// Atlas pages: shared textures, which let different images, or different glyphs, be one batch.
#pragma once

#include <rondo/quad_lanes.h>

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
inline constexpr PageKind smooth_pages = {"image atlas", 1, 8, 2048, 4, false};
inline constexpr PageKind pixel_art_pages = {"pixel art atlas", 9, 8, 2048, 1, true};
inline constexpr PageKind glyph_pages = {"glyph atlas", 17, 16, 1024, 1, false};

/// From here on, each id is an image with a texture of its own.
inline constexpr TextureId page_count = 33;

constexpr bool is_page(TextureId texture) { return texture < page_count; }

/// Every page has a white square in its corner, so that plain colour joins the batch of any page.
inline constexpr int white_side = 16;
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
