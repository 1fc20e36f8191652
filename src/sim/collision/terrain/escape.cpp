// The shortest way out of a terrain.
#include <algorithm>

#include "sim/collision/terrain/query.h"

namespace rondo {
namespace {

/// How many faces one push can answer to.
constexpr int max_pushes = 8;
/// How many cells from a buried shape the search for a way out goes.
constexpr float furthest_exit = 32;
/// How far it looks in every direction, which costs by the square of the distance.
constexpr float furthest_slanted_exit = 4;

/// The deepest overlap with a normal of its own, or failing that the shallowest at a seam.
bool next_overlap(const TerrainQuery& query, Vec3 offset, Vec3 motion, float slop, Nearness& best) {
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
Escape settle(const TerrainQuery& query, Vec3 start, Vec3 motion) {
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
Escape leave_by(const TerrainQuery& query, const Facet& edge) {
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

/// Keeps the nearest place where it fits, else the first open edge.
void consider(const Escape& escape, Escape& best) {
    const bool is_better = escape.is_free && (!best.is_free || length(escape.push) < length(best.push));
    if (best.overlapped && !is_better) return;
    best = escape;
    best.overlapped = true;
}

/// Returns whether no further edge can do better.
bool try_near_exits(const TerrainQuery& query, float cell, Escape& best) {
    for (float reach = cell; reach <= cell * furthest_slanted_exit; reach *= 2) {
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
            consider(leave_by(query, exit.edge), best);
        }
        if (best.is_free && length(best.push) <= reach) return true;
    }
    return false;
}

/// Those that are straight above, beside and below it.
void try_straight_exits(const TerrainQuery& query, float cell, Escape& best) {
    constexpr Vec3 ways[] = {{0, 1, 0}, {1, 0, 0}, {-1, 0, 0}, {0, -1, 0}};
    for (float done = 0; done < furthest_exit;) {
        if (best.is_free && length(best.push) <= cell * done) return;
        // A zone is asked in every tick, and can afford to miss a bubble.
        const float stride = query.terrain.is_zone ? max(done, 1.0f) : 1;
        done += stride;
        for (const Vec3 way : ways) {
            const Vec3 offset = way * (cell * done);
            if (is_buried(query, offset)) continue;
            const Probe outside = {query.probe.origin + query.middle + offset, query.probe.one_way};
            TerrainHit edge;
            if (!first_crossing(query.terrain.tiles, outside, -way, cell * stride * 1.01f, edge)) continue;
            const Vec3 start = offset - way * edge.distance + edge.normal * (query.terrain.tiles.pixel / 256);
            Escape escape = settle(query, start, {});
            escape.is_free = escape.is_free && !is_buried(query, escape.push);
            escape.first = {{{.normal = edge.normal, .on_b = query.middle}, edge.piece}};
            consider(escape, best);
        }
    }
}

/// For a shape whose middle is in a solid. With no edge near, the way out is up.
Escape dig_out(const TerrainQuery& query) {
    const PlacedTiles& tiles = query.terrain.tiles;
    const float cell = tiles.pixel * max(tiles.map.level->grid.cell_size.x, tiles.map.level->grid.cell_size.y);
    Escape best = {{0, cell * furthest_exit, 0}, {{{.normal = {0, 1, 0}, .on_b = query.middle}, {}}}};
    if (query.terrain.is_zone || !try_near_exits(query, cell, best)) try_straight_exits(query, cell, best);
    best.overlapped = true;
    return best;
}

Vec3 direction_of(const Escape& escape) {
    const Vec3 direction = normalize(escape.push);
    const bool is_straight = direction == Vec3{} || dot(direction, escape.first.normal) > same_direction;
    return is_straight ? escape.first.normal : direction;
}

}  // namespace

bool hit_from_inside(const TerrainQuery& query, Vec3 motion, TerrainHit& hit) {
    if (!is_buried(query, {})) return false;
    const Escape escape = dig_out(query);
    if (!heads_into(motion, direction_of(escape))) return false;
    hit = {{.normal = direction_of(escape), .point = query.probe.origin + query.middle}, escape.first.piece};
    return true;
}

bool penetration(const Convex& convex, const Terrain& terrain, TerrainPenetration& result, OneWay one_way,
                 Vec3 motion) {
    if (is_2d(convex.kind) != terrain.is_2d) return false;
    const TerrainQuery query = start_query(terrain, convex, one_way);
    const Escape escape = is_buried(query, {}) ? dig_out(query) : settle(query, {}, motion);
    if (!escape.overlapped) return false;
    result = {{direction_of(escape), length(escape.push), convex.centre + escape.first.on_b}, escape.first.piece};
    return true;
}

}  // namespace rondo
