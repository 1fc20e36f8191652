#include "render/maps/atlas.h"

#include <rondo/defer.h>
#include <rondo/log.h>

#include "assets/assets.h"
#include "render/sort.h"
#include "render/storage.h"

namespace rondo {
namespace {

// shaders/tile.glsl has these two as well.
constexpr int level_count = 5;
constexpr int table_width = 1024;

constexpr int slot_step = 1 << (level_count - 1);
constexpr int largest_side = 8192;

struct Packing {
    int shrink = 0;  ///< How many times every tile is halved.
    int width = slot_step;
    int height = slot_step;
    Span<PixelBox> boxes;  ///< By tile; empty for one with no picture or no room.
    bool is_complete = true;
};

int slot_side(int side) { return static_cast<int>(align_up(side, slot_step)); }

/// On shelves, in a texture that is about square.
void pack_tiles(const MapData& map, Span<const SortItem> tallest_first, int limit, Packing& packing) {
    int64_t area = 0;
    int widest = 0;
    for (const SortItem& item : tallest_first) {
        const MapTile& tile = *static_cast<const MapTile*>(item.value);
        const int width = slot_side(mip_side(tile.width, packing.shrink));
        area += int64_t{width} * slot_side(mip_side(tile.height, packing.shrink));
        widest = max(widest, width);
    }
    packing = {.shrink = packing.shrink, .boxes = packing.boxes};
    while (packing.width < limit && (packing.width < widest || int64_t{packing.width} * packing.width < area)) {
        packing.width *= 2;
    }
    int x = 0;
    int y = 0;
    int bottom = 0;
    for (const SortItem& item : tallest_first) {
        const MapTile& tile = *static_cast<const MapTile*>(item.value);
        const int width = mip_side(tile.width, packing.shrink);
        const int height = mip_side(tile.height, packing.shrink);
        if (x + width > packing.width) {
            x = 0;
            y = bottom;
        }
        const bool fits = width <= packing.width && y + height <= limit;
        packing.boxes[static_cast<int>(&tile - map.tiles.items)] = fits ? PixelBox{x, y, width, height} : PixelBox{};
        packing.is_complete &= fits;
        if (!fits) continue;
        x += slot_side(width);
        bottom = max(bottom, y + slot_side(height));
    }
    packing.height = max(bottom, slot_step);
}

Packing plan_atlas(const MapData& map, int limit, Arena& work) {
    Span<SortItem> items = {push_room<SortItem>(work, map.tiles.count), 0};
    for (const MapTile& tile : map.tiles) {
        if (!tile.image || tile.width <= 0 || tile.height <= 0) continue;
        items.items[items.count++] = {static_cast<uint64_t>(INT32_MAX - tile.height), &tile};
    }
    items = sort_by_key(items, work);
    Packing packing = {.boxes = push_array<PixelBox>(work, map.tiles.count)};
    for (;; ++packing.shrink) {
        pack_tiles(map, items, limit, packing);
        if (packing.is_complete || packing.shrink == level_count - 1) return packing;
    }
}

/// What lies outside its picture, which may have shrunk since the map was saved, stays clear.
void read_tile(const MapTile& tile, Color* pixels, int stride) {
    const ImageData& image = image_data(tile.image);
    const ImageData& holder = image.page ? image_data(image.page) : image;
    const int x = tile.x + image.page_x;
    const int y = tile.y + image.page_y;
    const int width = min(tile.width, min(image.width - tile.x, holder.width - x));
    const int height = min(tile.height, min(image.height - tile.y, holder.height - y));
    if (width > 0 && height > 0 && !holder.page) read_pixels(holder, 0, {x, y, width, height}, pixels, stride);
}

Color* push_clear_pixels(Arena& arena, int width, int height) {
    return static_cast<Color*>(push_bytes(arena, sizeof(Color) * width * height, alignof(Color)));
}

void copy_tile(const MapTile& tile, int shrink, PixelBox box, Color* pixels, int stride, Arena& work) {
    Color* corner = pixels + box.y * stride + box.x;
    if (shrink == 0) {
        read_tile(tile, corner, stride);
    } else {
        const size_t mark = work.used;
        const int width = min(tile.width, max_image_side);
        const int height = min(tile.height, max_image_side);
        Color* whole = push_clear_pixels(work, width, height);
        read_tile(tile, whole, width);
        ImageData image = view_pixels(whole, width, height);
        add_mip_levels(work, image, shrink + 1);
        const int level = image.level_count - 1;
        read_pixels(image, level, {0, 0, mip_side(width, level), mip_side(height, level)}, corner, stride);
        resize_arena(work, mark);
    }
    extrude_edges(pixels, stride, box, {box.x, box.y, slot_side(box.width), slot_side(box.height)});
}

/// From the smallest level that it fills, so that it matches what the shader shows just before.
Vec4 mean_of(const ImageData& image, PixelBox box) {
    int level = 0;
    while (level + 1 < level_count && (box.width | box.height) % (2 << level) == 0) ++level;
    const Color* pixels = reinterpret_cast<const Color*>(image.levels[level].data);
    Vec4 sum;
    for (int y = box.y >> level; y < (box.y + box.height) >> level; ++y) {
        for (int x = box.x >> level; x < (box.x + box.width) >> level; ++x) {
            const auto [r, g, b, a] = pixels[y * (image.width >> level) + x];
            sum = sum + Vec4{1.0f * r, 1.0f * g, 1.0f * b, 1.0f * a};
        }
    }
    return sum / (255.0f * static_cast<float>((box.width >> level) * (box.height >> level)));
}

void upload_pixels(gpu::Device& device, TileAtlas& atlas, const Packing& packing, Arena& work) {
    const Span<const MapTile> tiles = atlas.map->tiles;
    // Its own arena gives the pages back, which the renderer's would keep.
    Arena arena = reserve_arena(2 * sizeof(Color) * packing.width * packing.height, "tile atlas");
    RONDO_DEFER(release_arena(arena));
    Color* pixels = push_clear_pixels(arena, packing.width, packing.height);
    for (int i = 0; i < tiles.count; ++i) {
        if (packing.boxes[i].width > 0)
            copy_tile(tiles[i], packing.shrink, packing.boxes[i], pixels, packing.width, work);
    }
    ImageData image = view_pixels(pixels, packing.width, packing.height);
    add_mip_levels(arena, image, level_count);
    atlas.pixels = gpu::create_texture(device, {"tile atlas", image.width, image.height, level_count});
    for (int level = 0; atlas.pixels && level < level_count; ++level) {
        gpu::write_texture(device, atlas.pixels,
                           {level, 0, 0, image.width >> level, image.height >> level, image.levels[level]});
    }
    for (int i = 0; i < tiles.count; ++i) {
        const auto [x, y, width, height] = packing.boxes[i];
        if (width == 0) continue;
        const float sign = image_data(tiles[i].image).filter == ImageFilter::Nearest ? -1 : 1;
        atlas.places[i] = {static_cast<float>(x), static_cast<float>(y), static_cast<float>(width), sign * height};
        atlas.means[i] = mean_of(image, packing.boxes[i]);
    }
}

void upload_table(gpu::Device& device, const TileAtlas& atlas, int first_tile, int last_tile) {
    const int top = first_tile / table_width;
    const int rows = last_tile / table_width - top + 1;
    const int left = rows == 1 ? first_tile % table_width : 0;
    const int width = rows == 1 ? last_tile - first_tile + 1 : table_width;
    const Bytes texels = bytes_in(&atlas.shown[top * table_width + left], width * rows);
    gpu::write_texture(device, atlas.table, {0, left, top, width, rows, texels});
}

int frame_at(Span<const MapFrame> frames, int64_t milliseconds) {
    int64_t period = 0;
    for (const MapFrame& frame : frames) period += frame.milliseconds;
    int index = 0;
    for (int64_t rest = milliseconds % period; rest >= frames[index].milliseconds;)
        rest -= frames[index++].milliseconds;
    return frames[index].tile;
}

}  // namespace

bool have_tiles_arrived(const MapData& map) {
    bool have_all = true;
    Image last = {};
    for (const MapTile& tile : map.tiles) {
        if (tile.image && tile.image != last) have_all &= has_arrived(last = tile.image);
    }
    return have_all;
}

TileAtlas make_tile_atlas(gpu::Device& device, const MapIndex& index, Arena& arena, Arena& work) {
    const MapData& map = *index.data;
    const int rows = (map.tiles.count + table_width - 1) / table_width;
    TileAtlas atlas = {
        .map = &map,
        .table = gpu::create_texture(device, {"tiles", table_width, rows, 1, gpu::TextureFormat::Float4}),
        .places = push_array<Vec4>(arena, map.tiles.count),
        .shown = push_array<Vec4>(arena, rows * table_width),
        .animated = {push_room<int>(arena, map.tiles.count), 0},
        .means = push_array<Vec4>(arena, map.tiles.count)};
    const size_t mark = work.used;
    const int limit = min(gpu::limits_of(device).texture_side, largest_side);
    const Packing packing = plan_atlas(map, limit, work);
    if (packing.shrink > 0) {
        const char* path = asset_path(index.handle.id, CookedKind::Map);
        log_warning(
            "%s: its tiles do not fit %d by %d pixels, so they are blurred%s; remove the tilesets it does not use",
            path ? path : "a map", limit, limit, packing.is_complete ? "" : " or left out");
    }
    upload_pixels(device, atlas, packing, work);
    resize_arena(work, mark);

    for (int i = 0; i < map.tiles.count; ++i) {
        atlas.shown[i] = atlas.places[i];
        if (map.tiles[i].frames.count > 0) atlas.animated.items[atlas.animated.count++] = i;
    }
    upload_table(device, atlas, 0, map.tiles.count - 1);
    return atlas;
}

void destroy_tile_atlas(gpu::Device& device, TileAtlas& atlas) {
    gpu::destroy_texture(device, atlas.pixels);
    gpu::destroy_texture(device, atlas.table);
    atlas = {};
}

void animate_tiles(gpu::Device& device, TileAtlas& atlas, int64_t milliseconds) {
    int first = -1;
    int last = -1;
    for (const int tile : atlas.animated) {
        const Vec4 place = atlas.places[frame_at(atlas.map->tiles[tile].frames, milliseconds)];
        if (place == atlas.shown[tile]) continue;
        atlas.shown[tile] = place;
        if (first < 0) first = tile;
        last = tile;
    }
    if (first >= 0) upload_table(device, atlas, first, last);
}

}  // namespace rondo
