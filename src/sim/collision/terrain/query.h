// A convex shape among the facets of a terrain.
#pragma once

#include "sim/collision/terrain/facets.h"

namespace rondo {

/// A shape at the origin of its probe.
struct TerrainQuery {
    const Terrain& terrain;
    Probe probe;
    Convex shape;
    Bounds bounds;
    Vec3 middle;
};

inline TerrainQuery start_query(const Terrain& terrain, const Convex& convex, OneWay one_way) {
    const Convex shape = moved(convex, -convex.centre);
    const Bounds bounds = bounds_of(shape);
    Vec3 middle = (bounds.low + bounds.high) / 2;
    if (shape.kind == ConvexKind::Polygon) {
        Vec2 sum;
        for (int i = 0; i < shape.point_count; ++i) sum += shape.points[i];
        middle = Vec3{sum.x, sum.y, 0} / shape.point_count;
    }
    return {terrain, {convex.centre, one_way}, shape, bounds, middle};
}

inline void visit_near(const TerrainQuery& query, Vec3 offset, float reach, Visitor<Facet> take) {
    const Vec3 margin = {reach, reach, reach};
    const Bounds box = {query.bounds.low + offset - margin, query.bounds.high + offset + margin};
    if (query.terrain.is_2d) return visit_facets(query.terrain.tiles, query.probe, box, take);
    visit_facets(query.terrain.mesh, query.probe, box, take);
}

inline bool mend(const TerrainQuery& query, const Facet& facet, FacetTouch& touch) {
    return query.terrain.is_2d ? mend_seam(query.terrain.tiles, query.probe, facet, touch)
                               : mend_seam(query.terrain.mesh, query.probe, facet, touch);
}

inline Vec3 end_of(const Facet& edge, int index) {
    return {edge.convex.points[index].x, edge.convex.points[index].y, 0};
}

/// An edge of a map has one side.
inline bool is_behind(const TerrainQuery& query, const Facet& facet, Vec3 point) {
    return query.terrain.is_2d && dot(point - end_of(facet, 0), facet.normal) < -query.terrain.tiles.pixel / 256;
}

inline bool is_buried(const TerrainQuery& query, Vec3 offset) {
    return query.terrain.is_2d && is_in_solid(query.terrain.tiles, query.probe, query.middle + offset);
}

inline float gap_along(const Convex& shape, const Facet& facet, Vec3 normal) {
    return dot(furthest_point(shape, -normal) - furthest_point(facet.convex, normal), normal);
}

inline bool is_above(const TerrainQuery& query, Vec3 offset, const Facet& facet, Vec3 normal) {
    return gap_along(moved(query.shape, offset), facet, normal) >= -query.terrain.tiles.pixel / 4;
}

inline bool heads_into(Vec3 motion, Vec3 normal) { return dot(motion, normal) < -1e-4f * length(motion); }

struct Nearness : TerrainSeparation {
    bool is_seam = false;  ///< Its normal is borrowed from a face, so its distance is only a bound.
};

/// False unless the shape, moved by `offset`, is nearer than `reach` to a side of the facet that counts.
inline bool measure(const TerrainQuery& query, Vec3 offset, const Facet& facet, float reach, Nearness& near) {
    const bool behind = is_behind(query, facet, query.middle + offset);
    if (behind && !is_one_way(query.probe, facet.name)) return false;
    const Convex shape = moved(query.shape, offset);
    near = {{separation(shape, facet.convex), facet.name}};
    if (!(near.distance < reach)) return false;
    FacetTouch touch = {near.on_b, behind ? -facet.normal : near.normal, query.middle + offset};
    near.is_seam = mend(query, facet, touch);
    if (near.is_seam && near.distance >= 0) return false;
    near.normal = touch.normal;
    if (near.is_seam) near.distance = gap_along(shape, facet, touch.normal);
    near.on_a = near.on_b + near.normal * near.distance;
    return near.distance < reach;
}

/// Whether the shape starts in a solid and heads deeper.
bool hit_from_inside(const TerrainQuery& query, Vec3 motion, TerrainHit& hit);

}  // namespace rondo
