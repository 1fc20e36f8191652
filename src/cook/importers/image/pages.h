// Packs pictures side by side into pages.
#pragma once

#include "cook/importers/image.h"

namespace rondo {

inline constexpr int largest_page_side = 4096;
/// Leaves room for the white corner and for the widest gutters.
inline constexpr int largest_packed_side = largest_page_side - 2 * white_side;

constexpr bool fits_in_page(const ImageData& image) { return max(image.width, image.height) <= largest_packed_side; }

/// What the pictures of one page have in common.
struct PageStyle {
    ImageFilter filter = ImageFilter::Linear;
    bool mipmaps = false;
    CompressionChoice compression = CompressionChoice::None;
    bool white_corner = false;

    auto operator<=>(const PageStyle&) const = default;
};

PageStyle page_style(const ImportSettings& settings, ImageFilter filter);

/// Adds the pages to `files`, named by their content, and gives the place of each picture's top level. Equal
/// pictures share a place, and one that fits in no page is a page by itself.
std::vector<AtlasPlace> pack_pages(std::span<const ImageData> pictures, PageStyle style,
                                   std::map<std::string, Buffer>& files);

}  // namespace rondo
