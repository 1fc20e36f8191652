// What a convex shape or a ray meets in a terrain.
#include <algorithm>

#include "sim/collision/terrain/facets.h"

namespace rondo {
namespace {

/// How many faces one push can answer to.
constexpr int max_pushes = 8;
/// How many cells from a buried shape the search for a way out goes.
constexpr float furthest_exit = 32;

/// A shape at the origin of its probe.
struct Query {
    const Terrain& terrain;
    Probe probe;
    Convex shape;
    Bounds bounds;
    Vec3 middle;
};

Query start_query(const Terrain& terrain, const Convex& convex, OneWay one_way) {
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

void visit_near(const Query& query, Vec3 offset, float reach, Visitor<Facet> take) {
    const Vec3 margin = {reach, reach, reach};
    const Bounds box = {query.bounds.low + offset - margin, query.bounds.high + offset + margin};
    if (query.terrain.is_2d) return visit_facets(query.terrain.tiles, query.probe, box, take);
    visit_facets(query.terrain.mesh, query.probe, box, take);
}

bool mend(const Query& query, const Facet& facet, Touch& touch) {
    return query.terrain.is_2d ? mend_seam(query.terrain.tiles, query.probe, facet, touch)
                               : mend_seam(query.terrain.mesh, query.probe, facet, touch);
}

Vec3 end_of(const Facet& edge, int index) { return {edge.convex.points[index].x, edge.convex.points[index].y, 0}; }

/// An edge of a map has one side.
bool is_behind(const Query& query, const Facet& facet, Vec3 point) {
    return query.terrain.is_2d && dot(point - end_of(facet, 0), facet.normal) < -query.terrain.tiles.pixel / 256;
}

bool is_buried(const Query& query, Vec3 offset) {
    return query.terrain.is_2d && is_in_solid(query.terrain.tiles, query.probe, query.middle + offset);
}

float gap_along(const Convex& shape, const Facet& facet, Vec3 normal) {
    return dot(furthest_point(shape, -normal) - furthest_point(facet.convex, normal), normal);
}

bool is_above(const Query& query, Vec3 offset, const Facet& facet, Vec3 normal) {
    return gap_along(moved(query.shape, offset), facet, normal) >= -query.terrain.tiles.pixel / 4;
}

bool heads_into(Vec3 motion, Vec3 normal) { return dot(motion, normal) < -1e-4f * length(motion); }

struct Nearness : TerrainSeparation {
    bool is_seam = false;  ///< Its normal is borrowed from a face, so its distance is only a bound.
};

/// False unless the shape, moved by `offset`, is nearer than `reach` to a side of the facet that counts.
bool measure(const Query& query, Vec3 offset, const Facet& facet, float reach, Nearness& near) {
    const bool behind = is_behind(query, facet, query.middle + offset);
    if (behind && !is_one_way(query.probe, facet.name)) return false;
    const Convex shape = moved(query.shape, offset);
    near = {{separation(shape, facet.convex), facet.name}};
    if (!(near.distance < reach)) return false;
    Touch touch = {near.on_b, behind ? -facet.normal : near.normal, query.middle + offset};
    near.is_seam = mend(query, facet, touch);
    if (near.is_seam && near.distance >= 0) return false;
    near.normal = touch.normal;
    if (near.is_seam) near.distance = gap_along(shape, facet, touch.normal);
    near.on_a = near.on_b + near.normal * near.distance;
    return near.distance < reach;
}

/// The deepest overlap with a normal of its own, or failing that the shallowest at a seam.
bool next_overlap(const Query& query, Vec3 offset, Vec3 motion, float slop, Nearness& best) {
    bool found = false;
    visit_near(query, offset, 0, [&](const Facet& facet) {
        Nearness near;
        if (!measure(query, offset, facet, -slop, near)) return;
        if (is_one_way(query.probe, facet.name) && !is_above(query, -motion, facet, near.normal)) return;
        const float way = near.is_seam ? -1 : 1;
        const bool is_better = near.is_seam != best.is_seam
                                   ? best.is_seam
                                   : is_nearer(near.distance * way, near.piece, best.distance * way, best.piece);
        if (!found || is_better) best = near;
        found = true;
    });
    return found;
}

/// A push has to go at least `depth` along `normal`.
struct Demand {
    Vec3 normal;
    float depth = 0;
};

/// The shortest that meets them all, by Hildreth's method. Between faces that leave no room it ends in the middle.
Vec3 shortest_push(Span<const Demand> demands) {
    float shares[max_pushes] = {};
    Vec3 push;
    Vec3 mean;
    for (int round = 0; round < 64; ++round) {
        float change = 0;
        mean = {};
        for (int i = 0; i < demands.count; ++i) {
            const float more = max(demands[i].depth - dot(push, demands[i].normal), -shares[i]);
            shares[i] += more;
            push += demands[i].normal * more;
            mean += push / static_cast<float>(demands.count);
            change += absolute(more);
        }
        if (change <= 1e-6f * length(push)) return push;
    }
    return mean;
}

struct Escape {
    Vec3 push;
    Nearness first;
    bool overlapped = false;
    bool is_free = false;
};

/// Gets the shape out of the faces that it is in when it has moved by `start`.
Escape settle(const Query& query, Vec3 start, Vec3 motion) {
    const float slop = 1e-5f * (distance(query.bounds.low, query.bounds.high) + length(start));
    Escape escape = {start, {}};
    Demand demands[max_pushes];
    for (int count = 0; count < max_pushes; ++count) {
        Nearness near;
        escape.is_free = !next_overlap(query, escape.push, motion, count > 0 ? slop : 0, near);
        if (escape.is_free) break;
        if (count == 0) escape.first = near;
        escape.overlapped = true;
        const Demand demand = {near.normal, dot(escape.push - start, near.normal) - near.distance};
        const auto covers = [&](const Demand& old) {
            return dot(old.normal, demand.normal) > same_direction && old.depth >= demand.depth - slop;
        };
        if (std::any_of(demands, demands + count, covers)) break;
        demands[count] = demand;
        escape.push = start + shortest_push({demands, count + 1});
    }
    return escape;
}

/// Takes the shape's middle just outside this edge, and then the rest of it.
Escape leave_by(const Query& query, const Facet& edge) {
    const Vec3 a = end_of(edge, 0);
    const Vec3 b = end_of(edge, 1);
    const float pixel = query.terrain.tiles.pixel;
    const auto start_within = [&](Vec3 inset) {
        return nearest_on_segment(a + inset, b - inset, query.middle) - query.middle + edge.normal * (pixel / 256);
    };
    // In a corner, the very end of an edge is still inside the other wall.
    const Vec3 start = start_within({});
    const bool is_cornered = is_buried(query, start);
    Escape escape = settle(query, is_cornered ? start_within(limit_length((b - a) / 2, pixel / 4)) : start, {});
    escape.is_free = escape.is_free && !is_buried(query, escape.push);
    escape.first = {{{.normal = edge.normal, .on_b = query.middle}, edge.name}};
    return escape;
}

struct Exit {
    Facet edge;
    float distance = 0;
};

/// For a shape whose middle is in a solid: the nearest place where it fits, else the nearest open edge, else up.
Escape dig_out(const Query& query) {
    const PlacedTiles& tiles = query.terrain.tiles;
    const float cell = tiles.pixel * max(tiles.map.level->grid.cell_size.x, tiles.map.level->grid.cell_size.y);
    Escape best = {{0, cell * furthest_exit, 0}, {{{.normal = {0, 1, 0}, .on_b = query.middle}, {}}}};
    bool found = false;
    for (float reach = cell; reach <= cell * furthest_exit; reach *= 2) {
        Gathering<Exit> exits;
        visit_near(query, {}, reach, [&](const Facet& edge) {
            const Vec3 nearest = nearest_on_segment(end_of(edge, 0), end_of(edge, 1), query.middle);
            if (!is_one_way(query.probe, edge.name)) add(exits, {edge, distance(nearest, query.middle)});
        });
        std::sort(exits.items.begin(), exits.items.end(), [](const Exit& a, const Exit& b) {
            return is_nearer(a.distance, a.edge.name, b.distance, b.edge.name);
        });
        for (const Exit& exit : exits.items) {
            if (best.is_free && exit.distance >= length(best.push)) break;
            const Escape escape = leave_by(query, exit.edge);
            if (!found || (escape.is_free && (!best.is_free || length(escape.push) < length(best.push)))) best = escape;
            found = true;
        }
        if (best.is_free && length(best.push) <= reach) break;
    }
    best.overlapped = true;
    return best;
}

Vec3 direction_of(const Escape& escape) {
    const Vec3 direction = normalize(escape.push);
    const bool is_straight = direction == Vec3{} || dot(direction, escape.first.normal) > same_direction;
    return is_straight ? escape.first.normal : direction;
}

/// Whether the shape starts in a solid and heads deeper.
bool hit_from_inside(const Query& query, Vec3 motion, TerrainHit& hit) {
    if (!is_buried(query, {})) return false;
    const Escape escape = dig_out(query);
    if (!heads_into(motion, direction_of(escape))) return false;
    hit = {{.normal = direction_of(escape), .point = query.probe.origin + query.middle}, escape.first.piece};
    return true;
}

bool is_finite(Vec3 v) { return v - v == Vec3{}; }

}  // namespace

void visit_pieces(const Terrain& terrain, const Bounds& bounds, Visitor<TerrainPiece> visit) {
    // Infinite bounds have no middle.
    const Vec3 most = {1e15f, 1e15f, 1e15f};
    const Vec3 home =
        terrain.is_2d ? Vec3{terrain.tiles.frame.origin.x, terrain.tiles.frame.origin.y, 0} : terrain.mesh.origin;
    const Probe probe = {clamp(home, bounds.low, bounds.high)};
    const Bounds box = {max(bounds.low - probe.origin, -most), min(bounds.high - probe.origin, most)};
    const auto take = [&](const Facet& facet) { visit({moved(facet.convex, probe.origin), facet.normal, facet.name}); };
    if (terrain.is_2d) return visit_facets(terrain.tiles, probe, box, take);
    visit_facets(terrain.mesh, probe, box, take);
}

void visit_separations(const Convex& convex, const Terrain& terrain, float reach, Visitor<TerrainSeparation> take) {
    if (is_2d(convex.kind) != terrain.is_2d) return;
    const Query query = start_query(terrain, convex, OneWay::FromAbove);
    Gathering<Nearness> all;
    bool has_true_overlap = false;
    visit_near(query, {}, max(reach, 0.0f), [&](const Facet& facet) {
        Nearness near;
        if (!measure(query, {}, facet, reach, near)) return;
        has_true_overlap |= !near.is_seam && near.distance < 0 && !near.piece.one_way;
        add(all, near);
    });
    std::sort(all.items.begin(), all.items.end(), [](const Nearness& a, const Nearness& b) {
        return is_before(a.piece, b.piece) || (!is_before(b.piece, a.piece) && a.distance < b.distance);
    });
    for (Nearness& near : all.items) {
        near.on_a += convex.centre;
        near.on_b += convex.centre;
        if (!near.is_seam || !has_true_overlap) take(near);
    }
}

bool penetration(const Convex& convex, const Terrain& terrain, TerrainPenetration& result, OneWay one_way,
                 Vec3 motion) {
    if (is_2d(convex.kind) != terrain.is_2d) return false;
    const Query query = start_query(terrain, convex, one_way);
    const Escape escape = is_buried(query, {}) ? dig_out(query) : settle(query, {}, motion);
    if (!escape.overlapped) return false;
    result = {{direction_of(escape), length(escape.push), convex.centre + escape.first.on_b}, escape.first.piece};
    return true;
}

bool ray_hit(const Terrain& terrain, Vec3 origin, Vec3 direction, float max_distance, TerrainHit& hit, OneWay one_way) {
    if (terrain.is_2d) origin.z = direction.z = 0;
    if (!is_finite(origin) || !is_finite(direction) || direction == Vec3{} || !(max_distance > 0)) return false;
    const Probe probe = {origin, one_way};
    if (terrain.is_2d) {
        const Query point = {terrain, probe, circle_convex({}, 0), {}, {}};
        if (hit_from_inside(point, direction, hit)) return true;
        if (!first_crossing(terrain.tiles, probe, direction, max_distance, hit)) return false;
    } else if (!first_crossing(terrain.mesh, probe, direction, max_distance, hit)) {
        return false;
    }
    hit.fraction = hit.distance / max_distance;
    hit.point = origin + direction * hit.distance;
    return true;
}

bool sweep_hit(const Convex& moving, Vec3 motion, const Terrain& terrain, TerrainHit& hit, OneWay one_way) {
    if (terrain.is_2d) motion.z = 0;
    if (is_2d(moving.kind) != terrain.is_2d || !is_finite(motion) || motion == Vec3{}) return false;
    const Query query = start_query(terrain, moving, one_way);
    if (hit_from_inside(query, motion, hit)) return true;

    TerrainHit best = {{.fraction = 1}, no_piece};
    const auto take = [&](const Facet& facet) {
        SurfaceHit own;
        if (!sweep_hit(query.shape, motion, facet.convex, own)) return;
        if (!is_nearer(own.fraction, facet.name, best.fraction, best.piece)) return;
        Touch touch = {own.point, own.normal, query.middle + motion * own.fraction};
        const bool is_seam = mend(query, facet, touch);
        const bool is_platform = is_one_way(query.probe, facet.name);
        if (is_seam ? !heads_into(motion, touch.normal) : dot(motion, touch.normal) >= 0) return;
        if ((is_seam || is_platform) && is_behind(query, facet, touch.middle)) return;
        if (is_platform && !is_above(query, {}, facet, touch.normal)) return;
        best = {{own.distance, own.fraction, touch.normal, moving.centre + own.point}, facet.name};
    };
    if (terrain.is_2d) {
        visit_facets_along(terrain.tiles, query.probe, query.bounds, motion, best.fraction, take);
    } else {
        visit_facets_along(terrain.mesh, query.probe, query.bounds, motion, best.fraction, take);
    }
    if (best.normal == Vec3{}) return false;
    hit = best;
    return true;
}

}  // namespace rondo
