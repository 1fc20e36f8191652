// The figures that a tiles shape takes from its map as that is now, in the level's pixels.
#pragma once

#include "sim/collision/terrain/content.h"
#include "sim/collision/terrain/terrain.h"

namespace rondo {

struct Solid {
    const Figure* figure = nullptr;
    FarPoint origin = {};
    Vec2 x_axis = {1, 0};
    Vec2 y_axis = {0, 1};
    PieceName name = {};  ///< That of its first edge.
};

constexpr int edge_count(const Solid& solid) { return solid.figure->points.count - !solid.figure->closed; }

/// It takes one past the last, which is the first again.
constexpr FarPoint corner_of(const Solid& solid, int index) {
    const Span<const Vec2> points = solid.figure->points;
    const double x = points.items[index == points.count ? 0 : index].x;
    const double y = points.items[index == points.count ? 0 : index].y;
    return {solid.origin.x + (solid.x_axis.x * x + solid.y_axis.x * y),
            solid.origin.y + (solid.x_axis.y * x + solid.y_axis.y * y)};
}

constexpr bool is_int_grid(const MapLayer& layer) { return layer.values.count > 0 || layer.value_names.count > 0; }

/// Each that may touch the box.
void visit_solids(const PlacedTiles& tiles, const FarBox& box, Visitor<Solid> visit);

/// Whether it is sure that none does. It costs little even for a large box.
bool is_clear(const PlacedTiles& tiles, const FarBox& box);

/// Around all of them. Its low corner is above its high one if there are none.
FarBox solid_extent(const PlacedTiles& tiles);

}  // namespace rondo
