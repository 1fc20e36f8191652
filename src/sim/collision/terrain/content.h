// What collision works out once from a model or a map. All entities share it, and it lasts until the assets change.
#pragma once

#include "sim/collision/terrain/hierarchy.h"
#include "sim/maps/index.h"

namespace rondo {

struct MeshTriangle {
    Vec3 corners[3];
    Vec3 normal;  ///< Of its front.
    int index = 0;
};

/// Every triangle of a model at rest that has an area.
struct TriangleMesh {
    Span<const MeshTriangle> triangles;  ///< In the order of the tree's leaves.
    Hierarchy tree;
    PointBounds bounds;
};

/// It waits for the model.
const TriangleMesh& triangle_mesh(Model model);

/// A polygon, which may be concave and has a positive area, or a polyline.
struct Figure {
    Span<const Vec2> points;
    PointBounds bounds;
    int first_edge = 0;  ///< Edges are numbered through all the figures of a tile.
    bool closed = true;
    bool one_way = false;
    const MapObjectData* shape = nullptr;  ///< What it was made from, unless that is a cell.
};

struct TileFigures {
    Span<const Figure> figures;  ///< In its own pixels.
    bool one_way = false;
};

struct ObjectFigures {
    const MapObjectData* object = nullptr;
    Span<const Figure> figures;
    Frame2D frame;  ///< From those to the layer.
    bool one_way = false;
};

struct LayerFigures {
    Figure cell;   ///< From the cell's corner.
    FarBox reach;  ///< From a cell's corner, around whatever any cell may hold.
    Span<const ObjectFigures> objects;
    Hierarchy tree;        ///< Of `objects`.
    bool one_way = false;  ///< It or one of its groups is.
};

struct MapFigures {
    Span<const TileFigures> tiles;
    Span<const Span<const LayerFigures>> layers;  ///< By level.
    bool has_tile_shapes = false;
};

const MapFigures& map_figures(const MapIndex& map);

/// Whether it has this class, or a true property of this name. Case, spaces, `-` and `_` make no difference.
bool is_marked(const char* type, Span<const MapProperty> properties, const char* mark);

/// The entry for an asset, which `make` builds if there is none. Of its arenas, the first is kept.
const void* find_content(uint64_t key, const void* source,
                         const void* (*make)(Arena&, Arena& work, const void* source));

}  // namespace rondo
