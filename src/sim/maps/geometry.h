// Where cells, tiles and objects lie in their layer's pixels, which have Y down.
#pragma once

#include <rondo/matrix.h>

#include "sim/maps/index.h"

namespace rondo {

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
