// Flattens the layers of each frame.
#include <string.h>

#include <algorithm>
#include <set>

#include "cook/importers/sprite/aseprite_file.h"

namespace rondo::aseprite {
namespace {

constexpr Color clear = {0, 0, 0, 0};

struct Drawing {
    const File& file;
    const Frame& frame;
    const std::vector<int>& ranks;
};

/// Each layer's place in the pile that a z-index moves it through. Where groups are drawn apart, each is a
/// pile; otherwise there is one, in which a hidden group counts as a single layer.
std::vector<int> rank_layers(const File& file) {
    std::vector<int> ranks;
    std::map<int, int> pile_heights;
    for (const Layer& layer : file.layers) {
        int& height = pile_heights[file.blends_groups ? layer.parent : no_parent];
        if (layer.parent == no_parent || file.layers[layer.parent].is_shown) ++height;
        ranks.push_back(height);
    }
    return ranks;
}

Color color_at(const Drawing& drawing, const Layer& layer, const Buffer& pixels, size_t index) {
    const uint8_t* pixel = &pixels[index * drawing.file.pixel_size];
    if (drawing.file.pixel_size == 4) return {pixel[0], pixel[1], pixel[2], pixel[3]};
    if (drawing.file.pixel_size == 2) return {pixel[0], pixel[0], pixel[0], pixel[1]};
    return *pixel == drawing.file.transparent_index && !layer.is_background ? clear : drawing.frame.palette[*pixel];
}

Color tile_color_at(const Drawing& drawing, const Layer& layer, const Tileset& tileset, const Grid& map, int x, int y) {
    const size_t width = tileset.tile_width;
    const size_t height = tileset.tile_height;
    uint32_t tile = 0;
    memcpy(&tile, &map.cells[(y / height * map.width + x / width) * map.cell_size], map.cell_size);
    const size_t index = tile & map.masks.index;
    size_t column = tile & map.masks.flip_x ? width - 1 - x % width : x % width;
    size_t row = tile & map.masks.flip_y ? height - 1 - y % height : y % height;
    if (tile & map.masks.transpose) std::swap(column, row);
    if (index >= tileset.count || column >= width || row >= height) return clear;
    return color_at(drawing, layer, tileset.pixels, (index * height + row) * width + column);
}

void draw_cel(const Drawing& drawing, const Layer& layer, const Cel& cel, Bitmap& canvas) {
    const Grid& grid = *cel.grid;
    const Tileset* tileset = layer.tileset ? &drawing.file.tilesets.at(*layer.tileset) : nullptr;
    const int64_t width = int64_t{grid.width} * (tileset ? tileset->tile_width : 1);
    const int64_t height = int64_t{grid.height} * (tileset ? tileset->tile_height : 1);
    const int opacity = scaled_by(cel.opacity, layer.opacity);
    for (int y = std::max(-cel.y, 0); y < height && cel.y + y < canvas.height; ++y) {
        for (int x = std::max(-cel.x, 0); x < width && cel.x + x < canvas.width; ++x) {
            const Color color = tileset ? tile_color_at(drawing, layer, *tileset, grid, x, y)
                                        : color_at(drawing, layer, grid.cells, y * width + x);
            Color& pixel = canvas.pixels[(cel.y + y) * canvas.width + cel.x + x];
            pixel = blend_pixel(pixel, color, opacity, layer.blend);
        }
    }
}

struct PileItem {
    int height = 0;
    int z_index = 0;  ///< Of two at one height, the one that was moved up to it is on top.
    int layer = 0;

    auto operator<=>(const PileItem&) const = default;
};

/// What has something to show in the frame, from the bottom.
std::set<PileItem> pile_of(const Drawing& drawing, int group) {
    const std::deque<Layer>& layers = drawing.file.layers;
    std::set<PileItem> pile;
    for (const auto& [index, cel] : drawing.frame.cels) {
        if (!layers[index].is_shown) continue;
        int member = index;
        while (drawing.file.blends_groups && member != no_parent && layers[member].parent != group) {
            member = layers[member].parent;
        }
        const int z_index = member == index ? cel.z_index : 0;
        if (member != no_parent) pile.insert({drawing.ranks[member] + z_index, z_index, member});
    }
    return pile;
}

Bitmap draw_group(const Drawing& drawing, int group) {
    Bitmap canvas = blank_bitmap(drawing.file.width, drawing.file.height);
    for (const PileItem& item : pile_of(drawing, group)) {
        const Layer& layer = drawing.file.layers[item.layer];
        if (!layer.is_group) {
            draw_cel(drawing, layer, drawing.frame.cels.at(item.layer), canvas);
            continue;
        }
        const Bitmap inner = draw_group(drawing, item.layer);
        for (size_t i = 0; i < inner.pixels.size(); ++i) {
            canvas.pixels[i] = blend_pixel(canvas.pixels[i], inner.pixels[i], layer.opacity, layer.blend);
        }
    }
    return canvas;
}

}  // namespace

std::vector<Bitmap> draw_frames(const File& file) {
    const std::vector<int> ranks = rank_layers(file);
    std::vector<Bitmap> pictures;
    pictures.reserve(file.frames.size());
    for (const Frame& frame : file.frames) pictures.push_back(draw_group({file, frame, ranks}, no_parent));
    return pictures;
}

}  // namespace rondo::aseprite
