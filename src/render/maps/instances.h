// Tiles as the GPU reads them.
#pragma once

#include "render/sort.h"
#include "sim/maps/cells.h"

namespace rondo {

/// The upright box around a tile, which may have been cut, and the way from there into its picture.
struct TileInstance {
    Vec2 low;
    Vec2 high;
    Vec2 origin;  ///< Of the picture.
    float tile;
    float opacity;
    Vec2 to_unit[2];  ///< The columns that take an offset from `origin` to the picture's unit square.
};

/// `frame` is where the picture's unit square lies. It fails if nothing of that is between `low` and `high`.
bool make_instance(const MapData& map, MapCell cell, const Frame2D& frame, float opacity, Vec2 low, Vec2 high,
                   TileInstance& instance);

/// The `MapLooseTile`s, of the grid and off it, that may reach into a box of the layer, in the order of drawing.
Span<const SortItem> gather_tiles(const PlacedLayer& layer, const FarBox& box, Arena& arena);

inline const MapLooseTile& tile_of(const SortItem& item) { return *static_cast<const MapLooseTile*>(item.value); }

/// `tile_frame`, from `origin` rather than from its cell.
Frame2D frame_from(const PlacedLayer& layer, const MapLooseTile& tile, FarPoint origin);

}  // namespace rondo
