// What is worked out once from a cooked map. It lasts until the assets change.
#pragma once

#include <rondo/tile_map.h>

#include "formats/map_data.h"
#include "sim/maps/plane.h"

namespace rondo {

/// Its high sides are just outside it.
struct CellBox {
    int left = 0;
    int top = 0;
    int right = 0;
    int bottom = 0;
};

constexpr bool is_empty(CellBox box) { return box.left >= box.right || box.top >= box.bottom; }
constexpr bool contains(CellBox box, int column, int row) {
    return column >= box.left && column < box.right && row >= box.top && row < box.bottom;
}
constexpr CellBox intersect(CellBox a, CellBox b) {
    return {max(a.left, b.left), max(a.top, b.top), min(a.right, b.right), min(a.bottom, b.bottom)};
}

struct KeyedIndex {
    uint64_t key = 0;
    int index = 0;
};

struct MapIndex {
    TileMap handle = {};
    const MapData* data = nullptr;
    Span<const uint32_t> tileset_keys;
    Span<const KeyedIndex> tiles_by_key;
    /// By level and layer. They come from names, so that changes find their layers again in an edited map.
    Span<const Span<const uint64_t>> layer_keys;
    Span<const FarBox> extents;  ///< Of each level, in its pixels.

    float largest_side = 0;    ///< Of any tile.
    Vec2 largest_offset = {};  ///< Of any tileset, either way.
    float largest_shift = 0;   ///< The same, in sizes of a tile, among tilesets that are fitted to the cell.
    const MapIndex* next = nullptr;
};

/// Null for a map that is missing. It waits for the load.
const MapIndex* map_index(TileMap map);

constexpr uint64_t join_keys(uint64_t first, uint64_t second) {
    uint64_t key = (first ^ first >> 31) * 0xbf58476d1ce4e5b9 + second;
    key = (key ^ key >> 29) * 0x94d049bb133111eb;
    return key ^ key >> 32;
}

constexpr uint64_t pair_key(int high, int low) {
    return uint64_t{static_cast<uint32_t>(high)} << 32 | static_cast<uint32_t>(low);
}

/// The grid decides what the flags of a cell mean.
TileId to_tile_id(const MapIndex& index, MapCell cell, const MapGrid& grid = {});
/// Empty for a tile that the map lacks.
MapCell to_map_cell(const MapIndex& index, TileId tile, const MapGrid& grid = {});

/// Of a map that has been indexed since the assets last changed.
const MapIndex& index_of(const MapData& data);

}  // namespace rondo
