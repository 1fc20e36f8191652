#include "render/maps/instances.h"

#include "render/storage.h"

namespace rondo {

bool make_instance(const MapData& map, MapCell cell, const Frame2D& frame, float opacity, Vec2 low, Vec2 high,
                   TileInstance& instance) {
    const MapTile& tile = map.tiles[tile_of(cell)];
    const auto& [origin, x_axis, y_axis] = frame;
    const float area = cross(x_axis, y_axis);
    low = max(low, origin + min(x_axis, Vec2{}) + min(y_axis, Vec2{}));
    high = min(high, origin + max(x_axis, Vec2{}) + max(y_axis, Vec2{}));
    if (!(low.x < high.x && low.y < high.y) || area == 0 || (!tile.image && tile.frames.count == 0)) return false;
    instance = {low,     high,
                origin,  static_cast<float>(tile_of(cell)),
                opacity, {Vec2{y_axis.y, -x_axis.y} / area, Vec2{-y_axis.x, x_axis.x} / area}};
    return true;
}

/// Rises in the order in which Tiled draws the cells of a box.
static uint64_t drawing_order(const MapGrid& grid, CellBox box, int column, int row) {
    const bool has_order =
        grid.orientation == MapOrientation::Orthogonal || grid.orientation == MapOrientation::Oblique;
    const bool leftward = has_order && (grid.order == MapOrder::LeftDown || grid.order == MapOrder::LeftUp);
    const bool upward = has_order && (grid.order == MapOrder::RightUp || grid.order == MapOrder::LeftUp);
    const auto across = static_cast<uint64_t>(leftward ? box.right - 1 - column : column - box.left);
    auto line = static_cast<uint64_t>(upward ? box.bottom - 1 - row : row - box.top);
    if (grid.orientation == MapOrientation::Isometric) line += across;
    if (grid.stagger == MapStagger::OddColumns) line = 2 * line + (column & 1);
    if (grid.stagger == MapStagger::EvenColumns) line = 2 * line + (~column & 1);
    return line << 32 | across;
}

Span<const SortItem> gather_tiles(const PlacedLayer& layer, const FarBox& box, Arena& arena) {
    const CellBox cells = cells_reaching(*layer.map.index, *layer.data, box);
    const MapLooseTile* tiles = push_room<MapLooseTile>(arena, 0);
    int count = 0;
    const auto take = [&](const MapLooseTile& tile) {
        *push_room<MapLooseTile>(arena, 1) = tile;
        ++count;
    };
    visit_tiles(layer, cells, [&](int column, int row, MapCell cell) { take({column, row, cell}); });
    const int on_grid = count;
    visit_loose_tiles(layer, cells, take);

    const Span<SortItem> items = {push_room<SortItem>(arena, count), count};
    uint64_t last = 0;
    for (int i = 0; i < count; ++i) {
        const uint64_t key = i < on_grid ? drawing_order(layer.data->grid, cells, tiles[i].column, tiles[i].row) : last;
        last = max(last, key);
        items[i] = {key, tiles + i};
    }
    return sort_by_key(items, arena);
}

Frame2D frame_from(const PlacedLayer& layer, const MapLooseTile& tile, FarPoint origin) {
    Frame2D frame = tile_frame(*layer.map.index->data, *layer.data, tile.cell);
    frame.origin += far_cell_corner(layer.data->grid, tile.column, tile.row) + tile.offset - origin;
    return frame;
}

}  // namespace rondo
