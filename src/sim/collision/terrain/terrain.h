// Shapes of many pieces: a model's triangles, and the outline of what is solid in a tile map. No normal that they give
// comes from a seam between pieces. Ties go to the lowest piece, so no answer depends on how pieces are found.
#pragma once

#include <rondo/tile_map.h>

#include "layout/visit.h"
#include "sim/collision/shapes/convex.h"
#include "sim/collision/terrain/placed.h"

namespace rondo {

constexpr bool is_terrain(ShapeKind kind) { return kind == ShapeKind::Mesh || kind == ShapeKind::Tiles; }

/// It is good until the assets change, and sees changes to a map's cells as they are made.
struct Terrain {
    bool is_2d = false;
    PlacedMesh mesh = {};    ///< In 3D.
    PlacedTiles tiles = {};  ///< In 2D.
    /// Nothing will be pushed out of it, so for what is buried in tiles any near way out will do.
    bool is_zone = false;
};

/// It waits for the model or the map. False for a shape that `terrain_problem` has something to say about.
bool place_terrain(const World& world, Entity entity, const CollisionShape& shape, const Transform& transform,
                   Terrain& terrain);

/// Why it cannot be placed, as a clause such as "its model has no triangles", or null if it can.
const char* terrain_problem(const World& world, Entity entity, const CollisionShape& shape, const Transform& transform);

/// Those of a map change with `set_tile`, and cost a step for each changed patch of cells. So do not sort a map by
/// its bounds: just ask it, which costs little where it has nothing.
Bounds bounds_of(const Terrain& terrain);

/// Which part of a terrain something is about.
struct PieceName {
    int index = 0;           ///< Of the triangle, or of the edge in its outline.
    int layer = -1;          ///< Of the map. This and the rest are for maps alone.
    MapCellIndex cell = {};  ///< For an object, the one that its position is in.
    int object = 0;          ///< Its `id`, or 0 for a cell.
    bool one_way = false;    ///< The map says that it is solid only to what comes from above.
};

/// A triangle, or an edge of a map that has open space beside it.
struct TerrainPiece {
    Convex convex;
    Vec3 normal = {};  ///< Of a triangle's front, or from an edge toward the open space.
    PieceName name = {};
};

/// Each piece that may reach into the bounds, in no set order. To collide, use the functions below, which know of
/// seams.
void visit_pieces(const Terrain& terrain, const Bounds& bounds, Visitor<TerrainPiece> visit);

/// What to make of the one-way pieces of a map.
enum class OneWay : uint8_t { FromAbove, Ignored, Solid };

struct TerrainSeparation : Separation {
    PieceName piece = {};
};

/// The `separation` from each piece that is nearer than `reach`, in the order of the pieces, less those that are only
/// near by a seam. One-way pieces come as if solid from above, and are marked: where the shape came from decides.
/// It says nothing of a shape whose centre is inside solid tiles, which `penetration` gets out.
void visit_separations(const Convex& convex, const Terrain& terrain, float reach, Visitor<TerrainSeparation> visit);

struct TerrainPenetration : Penetration {
    PieceName piece = {};  ///< The one that it is deepest in.
};

/// The way out of all the pieces at once, so in a corner it is slanted. With `FromAbove`, a one-way piece counts only
/// if `convex` was above it before it moved by `motion`.
bool penetration(const Convex& convex, const Terrain& terrain, TerrainPenetration& result,
                 OneWay one_way = OneWay::FromAbove, Vec3 motion = {});

struct TerrainHit : SurfaceHit {
    PieceName piece = {};
};

// These keep the rule of convex.h for a start that is touching or inside.

bool ray_hit(const Terrain& terrain, Vec3 origin, Vec3 direction, float max_distance, TerrainHit& hit,
             OneWay one_way = OneWay::FromAbove);

bool sweep_hit(const Convex& moving, Vec3 motion, const Terrain& terrain, TerrainHit& hit,
               OneWay one_way = OneWay::FromAbove);

}  // namespace rondo
