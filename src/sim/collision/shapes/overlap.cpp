// Every corner of an overlap lies on an edge of one of the two shapes. So the parts of each one's edges that are inside
// the other outline it, and their mean, by length, is inside it and central.
#include "sim/collision/shapes/cores.h"

namespace rondo::geometry {

namespace {

/// A core as the places whose shadow is within an interval on each of some axes.
struct Enclosure {
    AxisList axes;
    Interval intervals[max_polygon_points + 1];
};

struct Outline {
    Wide moment = {};
    double length = 0;
};

void enclose(const Core& core, bool is_2d, Wide place, double slack, Enclosure& enclosure) {
    add_enclosing_axes(core, is_2d, enclosure.axes);
    for (int i = 0; i < enclosure.axes.count; ++i) {
        const Wide axis = enclosure.axes.items[i];
        const Interval shadow = shadow_of(core, axis);
        const double along = dot(place, axis);
        const double margin = slack * sum_of(unsigned_of(axis));
        enclosure.intervals[i] = {along + shadow.low - margin, along + shadow.high + margin};
    }
}

/// Adds what is enclosed of parallel edges, each of which runs `half` both ways from its middle.
template <int Count>
void add_edges(const Enclosure& enclosure, const Wide (&middles)[Count], Wide half, Outline& outline) {
    double first[Count];
    double last[Count];
    for (int edge = 0; edge < Count; ++edge) first[edge] = -1, last[edge] = 1;
    for (int i = 0; i < enclosure.axes.count; ++i) {
        const Wide axis = enclosure.axes.items[i];
        const Interval interval = enclosure.intervals[i];
        const double per_rate = steep_inverse(dot(half, axis));
        for (int edge = 0; edge < Count; ++edge) {
            const double along = dot(middles[edge], axis);
            const double at_low = (interval.low - along) * per_rate;
            const double at_high = (interval.high - along) * per_rate;
            first[edge] = max(first[edge], min(at_low, at_high));
            last[edge] = min(last[edge], max(at_low, at_high));
        }
    }
    // A capsule's core may have shrunk to a point, which still counts.
    const double half_length = length(half) + 1e-100;
    for (int edge = 0; edge < Count; ++edge) {
        if (first[edge] >= last[edge]) continue;
        const double weight = (last[edge] - first[edge]) * half_length;
        outline.moment = outline.moment + (middles[edge] + half * ((first[edge] + last[edge]) / 2)) * weight;
        outline.length += weight;
    }
}

void add_enclosed_edges(const Core& core, Wide place, const Enclosure& enclosure, Outline& outline) {
    if (is_box(core)) {
        const Wide spans[] = {core.axes[0] * core.half.x, core.axes[1] * core.half.y, core.axes[2] * core.half.z};
        for (int i = 0; i < 3; ++i) {
            const Wide sum = spans[(i + 1) % 3] + spans[(i + 2) % 3];
            const Wide difference = spans[(i + 1) % 3] - spans[(i + 2) % 3];
            add_edges(enclosure, {place + sum, place - sum, place + difference, place - difference}, spans[i], outline);
        }
        return;
    }
    for (int i = 0; i < (is_thin(core) ? 1 : core.count); ++i) {
        const Wide from = core.corners[i];
        const Wide half = (core.corners[i + 1 == core.count ? 0 : i + 1] - from) * 0.5;
        add_edges(enclosure, {place + from + half}, half, outline);
    }
}

bool find_middle_in_box(Wide from, Wide span, Wide half, Wide& middle) {
    const Wide per_span = {steep_inverse(span.x), steep_inverse(span.y), steep_inverse(span.z)};
    const Wide at_low = (-half - from) * per_span;
    const Wide at_high = (half - from) * per_span;
    const double first = max(highest_of(lower(at_low, at_high)), 0.0);
    const double last = min(lowest_of(higher(at_low, at_high)), 1.0);
    if (first > last) return false;
    middle = from + span * ((first + last) / 2);
    return true;
}

}  // namespace

bool find_middle(const CorePair& pair, Wide place, Wide& middle) {
    // Faces that were meant to be parallel are so only to a float's precision, and should still meet all over.
    const double slack = 5e-7 * min(pair.a.size, pair.b.size) + 4 * pair.noise;
    if (is_box(pair.a) && !pair.is_2d) return find_middle_of_boxes(pair.a, place, pair.b.half, slack, middle);
    if (is_box(pair.b) && pair.a.count == 2) {
        const Wide half = pair.b.half + Wide{slack, slack, slack};
        return find_middle_in_box(place + pair.a.corners[0], pair.a.corners[1] - pair.a.corners[0], half, middle);
    }
    Outline outline;
    Enclosure of_b;
    enclose(pair.b, pair.is_2d, {}, slack, of_b);
    add_enclosed_edges(pair.a, place, of_b, outline);
    if (!is_thin(pair.a)) {
        Enclosure of_a;
        enclose(pair.a, pair.is_2d, place, slack, of_a);
        add_enclosed_edges(pair.b, {}, of_a, outline);
    }
    if (outline.length == 0) return false;
    middle = outline.moment * (1 / outline.length);
    return true;
}

}  // namespace rondo::geometry
