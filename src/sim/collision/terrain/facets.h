// What the queries of terrain.h need from a mesh and from a map alike. Each works around an origin near the shape that
// asks, so that precision holds far from the world's.
#pragma once

#include <rondo/scratch.h>

#include "sim/collision/terrain/terrain.h"

namespace rondo {

/// A piece, with its convex measured from the probe's origin.
struct Facet : TerrainPiece {
    FarPoint ends[2] = {};  ///< Of an edge, in the level's pixels.
};

struct Probe {
    Vec3 origin = {};
    OneWay one_way = OneWay::FromAbove;
};

/// Where a shape meets a facet.
struct FacetTouch {
    Vec3 point = {};   ///< On the facet.
    Vec3 normal = {};  ///< Out of the facet, as if that stood alone.
    Vec3 middle = {};  ///< Of the shape.
};

/// A normal that is this close to a facet's own is taken for it.
inline constexpr float same_direction = 0.999999f;

void visit_facets(const PlacedMesh& mesh, const Probe& probe, const Bounds& box, Visitor<Facet> visit);
void visit_facets(const PlacedTiles& tiles, const Probe& probe, const Bounds& box, Visitor<Facet> visit);

/// Those that the box may meet as it moves by `motion * limit`, some more than once. The visitor may lower `limit`.
void visit_facets_along(const PlacedMesh& mesh, const Probe& probe, const Bounds& box, Vec3 motion, const float& limit,
                        Visitor<Facet> visit);
void visit_facets_along(const PlacedTiles& tiles, const Probe& probe, const Bounds& box, Vec3 motion,
                        const float& limit, Visitor<Facet> visit);

/// Whether the surface goes on past the touch, so that its normal is none of the whole. If so, this puts that of a face
/// in its place.
bool mend_seam(const PlacedMesh& mesh, const Probe& probe, const Facet& facet, FacetTouch& touch);
bool mend_seam(const PlacedTiles& tiles, const Probe& probe, const Facet& facet, FacetTouch& touch);

/// From the probe's origin. They fill in the distance, the normal and the piece.
bool first_crossing(const PlacedMesh& mesh, const Probe& probe, Vec3 direction, float max_distance, TerrainHit& hit);
bool first_crossing(const PlacedTiles& tiles, const Probe& probe, Vec3 direction, float max_distance, TerrainHit& hit);

bool is_in_solid(const PlacedTiles& tiles, const Probe& probe, Vec3 point);

constexpr bool is_before(const PieceName& a, const PieceName& b) {
    if (a.layer != b.layer) return a.layer < b.layer;
    if (a.cell.row != b.cell.row) return a.cell.row < b.cell.row;
    if (a.cell.column != b.cell.column) return a.cell.column < b.cell.column;
    return a.object != b.object ? a.object < b.object : a.index < b.index;
}

/// Whether something at this distance takes the place of the best so far.
constexpr bool is_nearer(float distance, const PieceName& piece, float best, const PieceName& best_piece) {
    return distance != best ? distance < best : is_before(piece, best_piece);
}

/// Comes after every piece.
inline constexpr PieceName no_piece = {.layer = INT32_MAX};

constexpr bool is_one_way(const Probe& probe, const PieceName& piece) {
    return piece.one_way && probe.one_way != OneWay::Solid;
}

/// Whether a one-way piece can have this normal.
constexpr bool can_hold_from_above(Vec3 normal) { return normal.y > 0.05f; }

inline Vec3 nearest_on_segment(Vec3 a, Vec3 b, Vec3 point) {
    const float size = dot(b - a, b - a);
    return size > 0 ? a + (b - a) * clamp(dot(point - a, b - a) / size, 0.0f, 1.0f) : a;
}

/// Things that are found one by one, and then compared.
template <class Item>
struct Gathering {
    Scratch scratch;
    Span<Item> items;
    int capacity = 0;
};

template <class Item>
void add(Gathering<Item>& all, const Item& item) {
    if (all.items.count == all.capacity) {
        all.capacity = max(2 * all.capacity, 8);
        Item* room = push_array<Item>(all.scratch, all.capacity).items;
        for (int i = 0; i < all.items.count; ++i) room[i] = all.items[i];
        all.items.items = room;
    }
    all.items.items[all.items.count++] = item;
}

}  // namespace rondo
