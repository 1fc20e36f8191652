// What a `Terrain` holds of its model or its map, and of where that is.
#pragma once

#include <rondo/shapes.h>

#include "sim/maps/layers.h"

namespace rondo {

struct TriangleMesh;
struct MapFigures;

struct PlacedMesh {
    const TriangleMesh* data = nullptr;
    Vec3 origin = {};
    Vec3 axes[3] = {};     ///< Where the model's X, Y and Z go.
    Vec3 inverse[3] = {};  ///< The rows that take a direction back to the model.
    float weld = 0;        ///< Triangles that come this near are joined.
};

struct PlacedTiles {
    PlacedMap map = {};
    const MapFigures* figures = nullptr;
    Frame2D frame = {};  ///< From the level's pixels to the world.
    float pixel = 0;     ///< The longer side of one, in the world.
    int first_layer = 0;
    int end_layer = 0;
    bool takes_plain_tiles = false;  ///< A tile without shapes fills its cell.
    bool takes_objects = false;
    String<31> type = {};
    GridValues solid_values = 0;
    GridValues one_way_values = 0;
};

}  // namespace rondo
