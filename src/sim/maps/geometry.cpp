#include "sim/maps/geometry.h"

namespace rondo {

Frame2D level_frame(const Mat4& matrix, float pixels_per_unit) {
    const auto& [x, y, z, origin] = matrix.columns;
    return {{origin.x, origin.y}, Vec2{x.x, x.y} / pixels_per_unit, Vec2{y.x, y.y} / -pixels_per_unit};
}

static bool staggers_rows(const MapGrid& grid) {
    return grid.stagger == MapStagger::OddRows || grid.stagger == MapStagger::EvenRows;
}

FarPoint far_cell_corner(const MapGrid& grid, int column, int row) {
    FarPoint steps = {static_cast<double>(column), static_cast<double>(row)};
    if (grid.stagger == (row & 1 ? MapStagger::OddRows : MapStagger::EvenRows)) steps.x += 0.5;
    if (grid.stagger == (column & 1 ? MapStagger::OddColumns : MapStagger::EvenColumns)) steps.y += 0.5;
    return apply({grid.origin, grid.column_step, grid.row_step}, steps);
}

Vec2 cell_middle(const MapGrid& grid) {
    if (grid.orientation != MapOrientation::Oblique) return grid.cell_size / 2;
    // The box stands on the bottom left corner of the slanted cell.
    return Vec2{0, grid.cell_size.y} + (grid.column_step - grid.row_step) / 2;
}

Frame2D grid_frame(const MapGrid& grid) {
    return {grid.origin + cell_middle(grid) - (grid.column_step + grid.row_step) / 2, grid.column_step, grid.row_step};
}

/// Rounds down, to a number that a cell may have. A NaN gives the lowest.
static int to_cell_number(double steps) {
    return steps > -max_cell_coordinate ? static_cast<int>(__builtin_floor(min(steps, max_cell_coordinate + 0.0)))
                                        : -max_cell_coordinate;
}

/// How far out a point is from the centre of a hexagon or a diamond: 1 on its outline.
static float share_of_hexagon(const MapGrid& grid, Vec2 offset) {
    const bool rows = staggers_rows(grid);
    const float step = rows ? grid.row_step.y : grid.column_step.x;
    const float across = 2 * absolute(rows ? offset.x / grid.column_step.x : offset.y / grid.row_step.y);
    const float slope = max(step - grid.hexagon_side, 0.0f);
    return max(across, 2 * (absolute(rows ? offset.y : offset.x) + across * slope) / (step + slope));
}

MapCellIndex cell_holding(const MapGrid& grid, FarPoint point) {
    const FarPoint steps = unapply(grid_frame(grid), point);
    const MapCellIndex guess = {to_cell_number(steps.x), to_cell_number(steps.y)};
    if (grid.stagger == MapStagger::None) return guess;
    MapCellIndex best = guess;
    float least = 1e30f;
    for (int row = guess.row - 1; row <= guess.row + 1; ++row) {
        for (int column = guess.column - 1; column <= guess.column + 1; ++column) {
            const float share =
                share_of_hexagon(grid, point - (far_cell_corner(grid, column, row) + cell_middle(grid)));
            if (share < least) best = {column, row};
            least = min(least, share);
        }
    }
    return best;
}

CellBox cells_reaching(const MapIndex& index, const MapLayer& layer, const FarBox& box) {
    const MapGrid& grid = layer.grid;
    const bool is_square = grid.cell_size.x == grid.cell_size.y;
    const float cell_side = max(grid.cell_size.x, grid.cell_size.y);
    // A transposed tile trades its sides, and a turned one reaches out with its corners.
    const float side = max(index.largest_side, is_square ? 0 : cell_side);
    const float turn = grid.orientation == MapOrientation::Hexagonal ? max(side, cell_side) * 0.75f : 0;
    const Vec2 slack = index.largest_offset + Vec2{1, 1} * (index.largest_shift * cell_side + turn);
    const Vec2 excess = max(Vec2{side, side} - grid.cell_size, Vec2{});
    const Vec2 before = excess * layer.tile_anchor + slack;
    const Vec2 after = grid.cell_size + excess * (Vec2{1, 1} - layer.tile_anchor) + slack;

    const FarBox corners = {box.low + -after, box.high + before};
    FarBox steps = transform_box({grid.origin, grid.column_step, grid.row_step}, corners, unapply);
    if (grid.stagger != MapStagger::None) (staggers_rows(grid) ? steps.low.x : steps.low.y) -= 0.5;
    return {to_cell_number(steps.low.x) + 1, to_cell_number(steps.low.y) + 1, -to_cell_number(-steps.high.x),
            -to_cell_number(-steps.high.y)};
}

/// Fits a tile's picture into a box, as Tiled does: a transposed one keeps the box's bottom left corner.
static Frame2D fit_tile(const MapData& map, MapCell cell, Vec2 corner, Vec2 box, bool is_hexagon) {
    const MapTile& tile = map.tiles[tile_of(cell)];
    const MapTileset& tileset = map.tilesets[tile.tileset];
    const Vec2 own = {static_cast<float>(max(tile.width, 1)), static_cast<float>(max(tile.height, 1))};
    const Vec2 size = tileset.keep_aspect ? own * min(box.x / own.x, box.y / own.y) : box;
    Vec2 center = corner + box / 2 + tileset.offset * (size / own);
    Frame2D frame = {{}, {size.x, 0}, {0, size.y}};
    if (!is_hexagon && (cell & cell_transpose)) {
        frame = {{}, {0, size.x}, {size.y, 0}};
        center += Vec2{1, 1} * ((box.y - box.x) / 2);
    }
    frame = Frame2D{{}, {cell & cell_flip_x ? -1.0f : 1, 0}, {0, cell & cell_flip_y ? -1.0f : 1}} * frame;
    if (is_hexagon) {
        constexpr Vec2 sixths[] = {{1, 0}, {0.5f, 0.8660254f}, {-0.5f, 0.8660254f}, {-1, 0}};
        const Vec2 turn = sixths[cell / cell_turn_60 % 4];
        frame = Frame2D{{}, turn, perpendicular(turn)} * frame;
    }
    frame.origin = center - (frame.x_axis + frame.y_axis) / 2;
    return frame;
}

Frame2D tile_frame(const MapData& map, const MapLayer& layer, MapCell cell) {
    const MapTile& tile = map.tiles[tile_of(cell)];
    const Vec2 own = {static_cast<float>(tile.width), static_cast<float>(tile.height)};
    const Vec2 box = map.tilesets[tile.tileset].fit_to_cell ? layer.grid.cell_size : own;
    return fit_tile(map, cell, (layer.grid.cell_size - box) * layer.tile_anchor, box,
                    layer.grid.orientation == MapOrientation::Hexagonal);
}

Frame2D object_frame(const MapObjectData& object) {
    const Vec2 turn = object.rotation == 0 ? Vec2{1, 0} : from_angle(object.rotation);
    return {object.position, turn, perpendicular(turn)};
}

Frame2D object_tile_frame(const MapData& map, const MapObjectData& object) {
    return object_frame(object) * fit_tile(map, object.tile, -object.size * object.pivot, object.size, false);
}

}  // namespace rondo
