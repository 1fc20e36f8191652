// A polygon against a polygon or a rectangle. Each edge has only one side that matters, which makes this a few times
// less work than casting both shadows on every axis.
#include "sim/collision/shapes/cores.h"

namespace rondo::geometry {

namespace {

struct Flat {
    double x, y;
};

/// Counter-clockwise. Clipping by an edge adds at most one corner.
struct Ring {
    static constexpr int capacity = 2 * max_polygon_points;
    int count;
    Flat corners[capacity];
};

void make_ring(const Core& core, Wide place, Ring& ring) {
    ring.count = is_box(core) ? 4 : core.count;
    for (int i = 0; i < ring.count; ++i) {
        // A rectangle's top comes first, to win ties.
        static constexpr Wide signs[] = {{1, 1, 0}, {-1, 1, 0}, {-1, -1, 0}, {1, -1, 0}};
        const Wide corner = place + (is_box(core) ? core.half * signs[i] : core.corners[i]);
        ring.corners[i] = {corner.x, corner.y};
    }
}

/// The line of an edge. Heights above it are in multiples of its length.
struct Side {
    Flat corner;
    Flat outward;
};

Side side_of(const Ring& ring, int index) {
    const Flat from = ring.corners[index];
    const Flat to = ring.corners[index + 1 == ring.count ? 0 : index + 1];
    return {from, {to.y - from.y, from.x - to.x}};
}

double height_above(const Side& side, Flat point) {
    return (point.x - side.corner.x) * side.outward.x + (point.y - side.corner.y) * side.outward.y;
}

/// False as soon as a side of `ring` has all of `other` beyond it.
bool find_shallowest_side(const Ring& ring, const Ring& other, double sign, double noise, AxisGap& best) {
    for (int i = 0; i < ring.count; ++i) {
        const Side side = side_of(ring, i);
        double lowest = endless;
        for (int j = 0; j < other.count; ++j) lowest = min(lowest, height_above(side, other.corners[j]));
        const Wide outward = {side.outward.x, side.outward.y, 0};
        if (!has_direction(outward)) continue;
        if (lowest >= 0) return false;
        const double scale = 1 / length(outward);
        if (lowest * scale > best.distance + noise) best = {lowest * scale, outward * (scale * sign)};
    }
    return true;
}

void clip(const Ring& ring, const Side& side, Ring& kept) {
    kept.count = 0;
    if (ring.count == 0) return;
    Flat from = ring.corners[ring.count - 1];
    double from_height = height_above(side, from);
    // Rounding could cross the side more than twice, so room is checked.
    for (int i = 0; i < ring.count && kept.count < Ring::capacity; ++i) {
        const Flat to = ring.corners[i];
        const double to_height = height_above(side, to);
        if ((from_height > 0) != (to_height > 0)) {
            const double part = from_height / (from_height - to_height);
            kept.corners[kept.count++] = {from.x + (to.x - from.x) * part, from.y + (to.y - from.y) * part};
        }
        if (to_height <= 0 && kept.count < Ring::capacity) kept.corners[kept.count++] = to;
        from = to;
        from_height = to_height;
    }
}

/// The mean of the outline, by length.
Wide middle_of(const Ring& ring) {
    Wide moment = {};
    double total = 0;
    for (int i = 0; i < ring.count; ++i) {
        const Side side = side_of(ring, i);
        const Wide span = {-side.outward.y, side.outward.x, 0};
        const double weight = length(span) + 1e-100;
        moment = moment + (Wide{side.corner.x, side.corner.y, 0} + span * 0.5) * weight;
        total += weight;
    }
    return moment * (1 / total);
}

}  // namespace

bool find_polygon_overlap(const CorePair& pair, double enough, AxisGap& gap, Wide& middle) {
    Ring rings[2];
    Ring b;
    make_ring(pair.a, pair.place, rings[0]);
    make_ring(pair.b, {}, b);
    gap = {-endless, {0, 1, 0}};
    if (!find_shallowest_side(b, rings[0], 1, pair.noise, gap) ||
        !find_shallowest_side(rings[0], b, -1, pair.noise, gap) ||
        !(gap.distance < enough && gap.distance > -endless)) {
        return false;
    }
    for (int i = 0; i < b.count; ++i) clip(rings[i % 2], side_of(b, i), rings[1 - i % 2]);
    const Ring& shared = rings[b.count % 2];
    if (shared.count > 0) {
        middle = middle_of(shared);
    } else {
        find_middle(pair, pair.place, middle);
    }
    return true;
}

}  // namespace rondo::geometry
