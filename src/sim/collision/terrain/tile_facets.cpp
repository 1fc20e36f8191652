// A map collides by its outline: the parts of its figures' edges that have open space beside them. So what lies between
// two solid tiles does not exist, and a concave polygon needs no cutting up. Lengths here are the level's pixels.
#include <algorithm>

#include "base/scratch.h"
#include "sim/collision/terrain/facets.h"
#include "sim/collision/terrain/solids.h"

namespace rondo {
namespace {

/// An edge is open where the line this far outside it is in no solid.
constexpr double clearance = 1.0 / 64;
/// What is left of an edge is dropped if it is shorter. So ends that are this near count as joined.
constexpr double sliver = 8 * clearance;
/// How far a ray may pass the end of an edge and still hit, so that none slips between two.
constexpr double ray_margin = 1.0 / 1024;

constexpr FarPoint between(FarPoint from, FarPoint to) { return {to.x - from.x, to.y - from.y}; }
constexpr FarPoint step(FarPoint from, FarPoint way, double times) {
    return {from.x + way.x * times, from.y + way.y * times};
}
constexpr double dot(FarPoint a, FarPoint b) { return a.x * b.x + a.y * b.y; }
constexpr double cross(FarPoint a, FarPoint b) { return a.x * b.y - a.y * b.x; }
double length(FarPoint v) { return __builtin_sqrt(dot(v, v)); }

constexpr FarBox box_around(FarPoint a, FarPoint b, FarPoint margin) {
    return {{min(a.x, b.x) - margin.x, min(a.y, b.y) - margin.y}, {max(a.x, b.x) + margin.x, max(a.y, b.y) + margin.y}};
}

constexpr bool boxes_touch(const FarBox& a, const FarBox& b) {
    return a.low.x <= b.high.x && b.low.x <= a.high.x && a.low.y <= b.high.y && b.low.y <= a.high.y;
}

FarPoint to_pixels(const PlacedTiles& tiles, const Probe& probe, Vec3 point) {
    return unapply(tiles.frame, FarPoint{probe.origin.x, probe.origin.y} + Vec2{point.x, point.y});
}

FarPoint way_in_pixels(const PlacedTiles& tiles, Vec3 way) {
    return unapply({{}, tiles.frame.x_axis, tiles.frame.y_axis}, {way.x, way.y});
}

FarBox to_pixels(const PlacedTiles& tiles, const Probe& probe, const Bounds& box) {
    const FarPoint origin = {probe.origin.x, probe.origin.y};
    const FarBox pixels = transform_box(
        tiles.frame, {origin + Vec2{box.low.x, box.low.y}, origin + Vec2{box.high.x, box.high.y}}, unapply);
    return box_around(pixels.low, pixels.high, {sliver, sliver});
}

bool fills_space(const Probe& probe, const Solid& solid) {
    return solid.figure->closed && !is_one_way(probe, solid.name);
}

/// Calls `visit(distance, turn)` where the solid's border crosses a line. The turns before a point add up to zero if
/// it is outside.
template <class Visit>
void visit_crossings(const Solid& solid, FarPoint origin, FarPoint direction, Visit visit) {
    FarPoint from = between(origin, corner_of(solid, 0));
    for (int i = 1; i <= edge_count(solid); ++i) {
        const FarPoint to = between(origin, corner_of(solid, i));
        const double before = cross(direction, from);
        const double after = cross(direction, to);
        if ((before > 0) != (after > 0)) {
            visit(dot(step(from, between(from, to), before / (before - after)), direction), before > 0 ? 1 : -1);
        }
        from = to;
    }
}

bool is_filled(const PlacedTiles& tiles, const Probe& probe, FarPoint point) {
    // Games put things just on seams, where rounding could leave a point in neither tile.
    point = step(point, {0.7, 0.3}, ray_margin);
    bool is_inside = false;
    visit_solids(tiles, {point, point}, [&](const Solid& solid) {
        if (is_inside || !fills_space(probe, solid)) return;
        visit_crossings(solid, point, {1, 0}, [&](double distance, int) { is_inside ^= distance < 0; });
    });
    return is_inside;
}

bool is_mirrored(const Solid& solid) { return cross(solid.x_axis, solid.y_axis) < 0; }

struct Crossing {
    double distance;
    int turn;
};

/// The edge from `a` to `b` has its outside toward (y, -x) of its direction.
void visit_open_parts(const PlacedTiles& tiles, const Probe& probe, FarPoint a, FarPoint b, PieceName name,
                      Visitor<Facet> visit) {
    const double size = length(between(a, b));
    if (size == 0) return;
    const FarPoint direction = {(b.x - a.x) / size, (b.y - a.y) / size};
    const Vec2 side = normalize(perpendicular(along(tiles.frame, direction - FarPoint{})));
    const Vec3 normal = Vec3{side.x, side.y, 0} * -sign_of(cross(tiles.frame.x_axis, tiles.frame.y_axis)) + Vec3{};
    if (is_one_way(probe, name) && !can_hold_from_above(normal)) return;

    Scratch scratch;
    Arena& arena = arena_of(scratch);
    Span<Crossing> crossings = push_array<Crossing>(arena, 0);
    const FarPoint beside = step(a, {direction.y, -direction.x}, clearance);
    visit_solids(tiles, box_around(beside, step(beside, direction, size), {}), [&](const Solid& other) {
        if (!fills_space(probe, other)) return;
        visit_crossings(other, beside, direction, [&](double distance, int turn) {
            push<Crossing>(arena) = {distance, is_mirrored(other) ? -turn : turn};
            ++crossings.count;
        });
    });
    std::sort(crossings.begin(), crossings.end(), [](const Crossing& p, const Crossing& q) {
        return p.distance != q.distance ? p.distance < q.distance : p.turn > q.turn;
    });

    const auto open_part = [&](double from, double to) {
        if (min(to, size) - max(from, 0.0) < min(sliver, size * 0.99)) return;
        // A cut end goes on a little into the solid, which closes the corner.
        const FarPoint start = from > sliver ? step(a, direction, from - sliver) : a;
        const FarPoint end = to < size - sliver ? step(a, direction, to + sliver) : b;
        const FarPoint origin = {probe.origin.x, probe.origin.y};
        const Convex edge = edge_convex(apply(tiles.frame, start) - origin, apply(tiles.frame, end) - origin);
        visit({{edge, normal, name}, {start, end}});
    };
    double open_from = 0;
    int depth = 0;
    for (const Crossing& crossing : crossings) {
        if (depth == 0) open_part(open_from, crossing.distance);
        depth += crossing.turn;
        open_from = crossing.distance;
    }
    open_part(open_from, size);
}

/// `is_near(a, b)` can rule out more edges before the costly part.
template <class IsNear>
void visit_outline(const PlacedTiles& tiles, const Probe& probe, const FarBox& box, IsNear is_near,
                   Visitor<Facet> visit) {
    visit_solids(tiles, box, [&](const Solid& solid) {
        if (solid.name.one_way && probe.one_way == OneWay::Ignored) return;
        PieceName name = solid.name;
        for (int i = 0; i < edge_count(solid); ++i, ++name.index) {
            const FarPoint a = corner_of(solid, i);
            const FarPoint b = corner_of(solid, i + 1);
            if (!boxes_touch(box_around(a, b, {}), box) || !is_near(a, b)) continue;
            const bool is_line = !solid.figure->closed;
            if (is_line || !is_mirrored(solid)) visit_open_parts(tiles, probe, a, b, name, visit);
            if (is_line || is_mirrored(solid)) visit_open_parts(tiles, probe, b, a, name, visit);
        }
    });
}

}  // namespace

void visit_facets(const PlacedTiles& tiles, const Probe& probe, const Bounds& box, Visitor<Facet> visit) {
    visit_outline(
        tiles, probe, to_pixels(tiles, probe, box), [](FarPoint, FarPoint) { return true; }, visit);
}

void visit_facets_along(const PlacedTiles& tiles, const Probe& probe, const Bounds& box, Vec3 motion,
                        const float& limit, Visitor<Facet> visit) {
    constexpr double end_of_any_map = 1e13;
    const FarBox start = to_pixels(tiles, probe, box);
    const FarPoint half = step({}, between(start.low, start.high), 0.5);
    const FarPoint centre = step(start.low, half, 1);
    const FarPoint way = way_in_pixels(tiles, motion);
    const double speed = length(way);
    const double width = absolute(way.x) * half.y + absolute(way.y) * half.x;
    const auto is_near = [&](FarPoint a, FarPoint b) {
        const double first = cross(way, between(centre, a));
        const double second = cross(way, between(centre, b));
        return min(first, second) <= width && max(first, second) >= -width;
    };
    if (!(speed > 0 && speed < 1e100 && length(centre) < end_of_any_map)) return;

    // Strides double through empty space, and halve again on the way up to something.
    const Vec2 cell = tiles.map.level->grid.cell_size;
    const double shortest = max(3.0 * max(cell.x, cell.y), 2 * max(half.x, half.y)) / speed;
    double stride = shortest;
    for (double time = 0; time <= limit && time * speed < 2 * end_of_any_map;) {
        const FarBox swept = box_around(step(centre, way, time), step(centre, way, min(time + stride, limit)), half);
        if (is_clear(tiles, swept)) {
            time += stride;
            stride *= 2;
        } else if (stride > shortest) {
            stride /= 2;
        } else {
            visit_outline(tiles, probe, swept, is_near, visit);
            time += stride;
        }
    }
}

bool mend_seam(const PlacedTiles& tiles, const Probe& probe, const Facet& facet, FacetTouch& touch) {
    const float agreement = dot(touch.normal, facet.normal);
    const Vec2 normal = {touch.normal.x, touch.normal.y};
    const bool one_way = is_one_way(probe, facet.name);
    bool is_seam = agreement < -same_direction || (one_way && !can_hold_from_above(touch.normal));
    if (!is_seam && agreement <= same_direction) {
        // A step in pixels rises along the normal by its product with this.
        const FarPoint rise = {dot(tiles.frame.x_axis, normal), dot(tiles.frame.y_axis, normal)};
        const FarPoint end = facet.ends[dot(between(facet.ends[0], facet.ends[1]), rise) > 0];
        visit_solids(tiles, box_around(end, end, {sliver, sliver}), [&](const Solid& other) {
            if (!one_way && is_one_way(probe, other.name)) return;
            for (int i = 0; i < edge_count(other) && !is_seam; ++i) {
                const FarPoint a = between(end, corner_of(other, i));
                const FarPoint edge = between(corner_of(other, i), corner_of(other, i + 1));
                const double share = clamp(-dot(a, edge) / dot(edge, edge), 0.0, 1.0);
                if (length(step(a, edge, share)) > sliver) continue;
                const double slope = dot(edge, rise);
                const double gain = slope * (slope > 0 ? 1 - share : -share);
                is_seam = gain > clearance * length(rise);
            }
        });
        // At the hollow corner of a concave polygon, both edges fall away from a normal that points into it.
        const FarPoint way = way_in_pixels(tiles, touch.normal);
        is_seam = is_seam || is_filled(tiles, probe, step(end, way, clearance / length(way)));
    }
    if (is_seam || agreement > same_direction) touch.normal = facet.normal;
    return is_seam;
}

bool first_crossing(const PlacedTiles& tiles, const Probe& probe, Vec3 direction, float max_distance, TerrainHit& hit) {
    const FarPoint origin = to_pixels(tiles, probe, Vec3{});
    const FarPoint way = way_in_pixels(tiles, direction);
    const double margin = ray_margin * length(way);
    TerrainHit best = {{.distance = max_distance}, no_piece};
    visit_facets_along(tiles, probe, {}, direction, best.distance, [&](const Facet& facet) {
        const FarPoint a = between(origin, facet.ends[0]);
        const FarPoint b = between(origin, facet.ends[1]);
        const double first = cross(way, a);
        const double second = cross(way, b);
        if (dot(facet.normal, direction) > -1e-6f || first == second) return;
        if (min(first, second) > margin || max(first, second) < -margin) return;
        const FarPoint point = step(a, between(a, b), clamp(first / (first - second), 0.0, 1.0));
        if (dot(point, way) < -margin) return;
        const float distance = static_cast<float>(max(0.0, dot(point, way) / dot(way, way)));
        if (!is_nearer(distance, facet.name, best.distance, best.piece)) return;
        best = {{.distance = distance, .normal = facet.normal}, facet.name};
    });
    if (best.normal == Vec3{}) return false;
    hit = best;
    return true;
}

bool is_in_solid(const PlacedTiles& tiles, const Probe& probe, Vec3 point) {
    return is_filled(tiles, probe, to_pixels(tiles, probe, point));
}

}  // namespace rondo
