// Separating axes. Any direction gives a true bound on the gap, so an axis that rounding has spoilt, such as the cross
// product of nearly parallel edges, can do no harm and needs no threshold.
#include "sim/collision/shapes/cores.h"

namespace rondo::geometry {

namespace {

constexpr Wide up = {0, 1, 0};

void add(AxisList& axes, Wide axis) {
    if (has_direction(axis)) axes.items[axes.count++] = axis;
}

Wide edge_of(const Core& core, int index) {
    return core.corners[index + 1 == core.count ? 0 : index + 1] - core.corners[index];
}

Wide longest_edge(const Core& core) {
    Wide longest = {};
    for (int i = 0; i < core.count; ++i) {
        if (squared(edge_of(core, i)) > squared(longest)) longest = edge_of(core, i);
    }
    return longest;
}

/// As near to up as it can be.
Wide across(Wide direction) {
    if (direction.x == 0 && direction.z == 0) return {1, 0, 0};
    return cross(cross(direction, up), direction);
}

/// A triangle without area still gets a plane to lie in.
Wide triangle_normal(const Core& core) {
    const Wide normal = cross(edge_of(core, 0), edge_of(core, 1));
    return has_direction(normal) ? normal : across(longest_edge(core));
}

int edge_direction_count(const Core& core) { return is_thin(core) ? core.count - 1 : 3; }
Wide edge_direction(const Core& core, int index) { return is_box(core) ? core.axes[index] : edge_of(core, index); }

/// The faces of a box are all that it needs of the other shape, which would only add ties.
void add_axes_against_box(const Core& core, bool is_2d, AxisList& axes) {
    if (is_box(core)) {
        if (!is_2d) add_enclosing_axes(core, is_2d, axes);
    } else if (is_2d) {
        for (int i = 0; i < (is_thin(core) ? core.count - 1 : core.count); ++i) add(axes, right_of(edge_of(core, i)));
    } else if (!is_thin(core)) {
        add(axes, triangle_normal(core));
    }
}

}  // namespace

void add_enclosing_axes(const Core& core, bool is_2d, AxisList& axes) {
    if (is_box(core)) {
        axes.items[axes.count++] = core.axes[1];
        axes.items[axes.count++] = core.axes[0];
        if (!is_2d) axes.items[axes.count++] = core.axes[2];
        return;
    }
    const Wide along = longest_edge(core);
    if (!has_direction(along)) {
        add(axes, up);
        add(axes, {1, 0, 0});
        if (!is_2d) add(axes, {0, 0, 1});
        return;
    }
    const int edge_count = is_thin(core) ? 1 : core.count;
    Wide normal = {0, 0, 1};
    if (!is_2d) {
        normal = is_thin(core) ? across(along) : triangle_normal(core);
        add(axes, normal);
    }
    for (int i = 0; i < edge_count; ++i) add(axes, cross(edge_of(core, i), normal));
    // This closes the ends of a segment, and the tips of a sliver.
    add(axes, along);
}

void find_separating_axes(const CorePair& pair, AxisList& axes) {
    add_enclosing_axes(pair.b, pair.is_2d, axes);
    if (is_box(pair.b)) {
        add_axes_against_box(pair.a, pair.is_2d, axes);
    } else if (pair.a.count > 1) {
        add_enclosing_axes(pair.a, pair.is_2d, axes);
    }
    if (pair.is_2d) return;
    for (int i = 0; i < edge_direction_count(pair.a); ++i) {
        const Wide edge = edge_direction(pair.a, i);
        for (int j = 0; j < edge_direction_count(pair.b); ++j) add(axes, cross(edge, edge_direction(pair.b, j)));
    }
}

AxisGap widest_gap(const CorePair& pair, Wide place, double enough) {
    if (is_box(pair.b) && !pair.is_2d && pair.a.count < 3) return widest_gap_to_box(pair.a, place, pair.b.half, enough);
    AxisList axes;
    find_separating_axes(pair, axes);
    double widest = -endless;
    Wide normal = up;
    for (int i = 0; i < axes.count && widest < enough; ++i) {
        const Wide axis = axes.items[i];
        const Interval meeting = meeting_along(pair, axis);
        const double along = dot(place, axis);
        const double above = along - meeting.high;
        const double below = meeting.low - along;
        const double scale = 1 / length(axis);
        const double gap = max(above, below) * scale;
        if (gap <= widest + pair.noise) continue;
        widest = gap;
        normal = axis * (above >= below ? scale : -scale);
    }
    return {widest, normal};
}

}  // namespace rondo::geometry
