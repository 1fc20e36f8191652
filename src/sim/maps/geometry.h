// Where cells, tiles and objects lie in their layer's pixels, which have Y down.
#pragma once

#include <rondo/matrix.h>

#include "sim/maps/index.h"

namespace rondo {

/// Takes a point of one plane to another.
struct Frame2D {
    Vec2 origin = {};
    Vec2 x_axis = {1, 0};
    Vec2 y_axis = {0, 1};
};

constexpr Vec2 along(const Frame2D& frame, Vec2 offset) { return frame.x_axis * offset.x + frame.y_axis * offset.y; }
constexpr Vec2 operator*(const Frame2D& frame, Vec2 point) { return frame.origin + along(frame, point); }
/// Applies `b`, then `a`.
constexpr Frame2D operator*(const Frame2D& a, const Frame2D& b) {
    return {a * b.origin, along(a, b.x_axis), along(a, b.y_axis)};
}

/// The cells of a large map are further out than a float can count pixels.
struct FarPoint {
    double x = 0;
    double y = 0;
};

constexpr FarPoint operator+(FarPoint a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
constexpr Vec2 operator-(FarPoint a, FarPoint b) {
    return {static_cast<float>(a.x - b.x), static_cast<float>(a.y - b.y)};
}

FarPoint apply(const Frame2D& frame, FarPoint point);
/// The point that `apply` takes to this one. It is not finite if the frame is flat.
FarPoint unapply(const Frame2D& frame, FarPoint point);

struct FarBox {
    FarPoint low = {1e300, 1e300};
    FarPoint high = {-1e300, -1e300};
};

constexpr void grow(FarBox& box, FarPoint point) {
    box = {{min(box.low.x, point.x), min(box.low.y, point.y)}, {max(box.high.x, point.x), max(box.high.y, point.y)}};
}

/// Around what `apply` or `unapply` makes of a box.
FarBox transform_box(const Frame2D& frame, const FarBox& box, FarPoint (*transform)(const Frame2D&, FarPoint));

/// From a level's pixels to the world's XY plane, for an entity with this matrix.
Frame2D level_frame(const Mat4& matrix, float pixels_per_unit);

/// `cell_corner`, at any distance.
FarPoint far_cell_corner(const MapGrid& grid, int column, int row);
/// From a cell's corner to its centre.
Vec2 cell_middle(const MapGrid& grid);
/// From columns and rows, with their fractions, to pixels. It ignores the stagger.
Frame2D grid_frame(const MapGrid& grid);

MapCellIndex cell_holding(const MapGrid& grid, FarPoint point);

/// Every cell where a tile of this map could reach into the box.
CellBox cells_reaching(const MapIndex& index, const MapLayer& layer, const FarBox& box);

/// From the unit square of a tile's picture to pixels from its cell's corner, with its flips and turns.
Frame2D tile_frame(const MapData& map, const MapLayer& layer, MapCell cell);

/// From pixels about an object's position, as its `points` are, to its layer.
Frame2D object_frame(const MapObjectData& object);
/// From the unit square of an object's tile to its layer.
Frame2D object_tile_frame(const MapData& map, const MapObjectData& object);

}  // namespace rondo
