// Two shapes without their radii, in one space. Every kind of convex shape is a box or a short list of corners here,
// which is what lets a few routines answer for all the pairs.
#pragma once

#include "sim/collision/shapes/convex.h"
#include "sim/collision/shapes/wide.h"

namespace rondo::geometry {

struct Core {
    int count;  ///< Of corners: one is a point, two a segment, and more a flat polygon. A box has none.
    Wide corners[max_polygon_points];
    Wide half;
    Wide axes[3];
    double size;  ///< Roughly how far it reaches.
    double radius;
};

constexpr bool is_box(const Core& core) { return core.count == 0; }
/// A point or a segment. Only these have a radius.
constexpr bool is_thin(const Core& core) { return core.count == 1 || core.count == 2; }

/// `b` is at the origin, and along the axes if it is a box. `a` is the simpler of the two, or the smaller of two boxes.
/// Routines take the place of `a` as an argument, so that a sweep can move it.
struct CorePair {
    Core a;
    Core b;
    Wide place;         ///< Where `a` starts.
    Wide origin;        ///< Where `b` is in the world.
    const Vec3* frame;  ///< The axes of this space, or null for the world's.
    double noise;       ///< Lengths below this may be nothing but rounding.
    bool is_2d;
};

/// Whether `make_pair` wants them in this order. Asking both ways round then does the same sums.
bool is_in_order(const Convex& a, const Convex& b);

void make_pair(const Convex& a, const Convex& b, CorePair& pair);

inline Wide into_frame(const Vec3* frame, Wide v) {
    return frame ? Wide{dot(widen(frame[0]), v), dot(widen(frame[1]), v), dot(widen(frame[2]), v)} : v;
}

/// For normals and short offsets.
inline Wide out_of_frame(const Vec3* frame, Wide v) {
    return frame ? widen(frame[0]) * v.x + widen(frame[1]) * v.y + widen(frame[2]) * v.z : v;
}

inline Wide world_point(const CorePair& pair, Wide point) {
    if (!pair.frame) return pair.origin + point;
    // Axes made of floats are not quite square, which would show at the far end of a large box.
    const Wide rough = out_of_frame(pair.frame, point);
    return pair.origin + rough + out_of_frame(pair.frame, point - into_frame(pair.frame, rough));
}

struct Interval {
    double low;
    double high;
};

inline Interval shadow_of(const Core& core, Wide axis) {
    if (is_box(core)) {
        const Wide along = {dot(core.axes[0], axis), dot(core.axes[1], axis), dot(core.axes[2], axis)};
        const double reach = dot(unsigned_of(along), core.half);
        return {-reach, reach};
    }
    Interval shadow = {endless, -endless};
    for (int i = 0; i < core.count; ++i) {
        const double along = dot(core.corners[i], axis);
        shadow = {min(shadow.low, along), max(shadow.high, along)};
    }
    return shadow;
}

/// The places along `axis` at which the shadow of `a` meets that of `b`.
inline Interval meeting_along(const CorePair& pair, Wide axis) {
    const Interval a = shadow_of(pair.a, axis);
    if (is_box(pair.b)) {
        const double reach = dot(unsigned_of(axis), pair.b.half);
        return {-reach - a.high, reach - a.low};
    }
    const Interval b = shadow_of(pair.b, axis);
    return {b.low - a.high, b.high - a.low};
}

// axes.cpp

/// Directions of any length but zero. Where several serve equally well, the first is taken.
struct AxisList {
    int count = 0;
    Wide items[20];
};

/// Adds directions whose shadows together enclose exactly this core.
void add_enclosing_axes(const Core& core, bool is_2d, AxisList& axes);

/// If the cores are apart, their shadows are on one of these. If not, one of these is the shortest way out.
void find_separating_axes(const CorePair& pair, AxisList& axes);

/// How far `a` is beyond `b` along `normal`.
struct AxisGap {
    double distance;
    Wide normal;
};

/// Minus the depth of an overlap, and otherwise at most the distance. It stops at the first that reaches `enough`.
AxisGap widest_gap(const CorePair& pair, Wide place, double enough = endless);

// overlap.cpp

/// The middle of what the cores share. False if they do not at least touch.
bool find_middle(const CorePair& pair, Wide place, Wide& middle);

// boxes.cpp, for the two above. `half` is that of `b`.

/// `a` is a box, or is thin and centred on its place.
AxisGap widest_gap_to_box(const Core& a, Wide place, Wide half, double enough);
bool find_middle_of_boxes(const Core& a, Wide place, Wide half, double slack, Wide& middle);

// polygons.cpp

/// For 2D cores that are not thin. False unless their gap is below `enough`, which is at most zero.
bool find_polygon_overlap(const CorePair& pair, double enough, AxisGap& gap, Wide& middle);

// nearest.cpp

struct NearestPoints {
    Wide on_a;
    Wide on_b;
};

/// Unless `a` is thin, the cores must not overlap.
NearestPoints nearest_points(const CorePair& pair, Wide place);

// separation.cpp

/// Like `Separation`, between the cores and in their space.
struct CoreGap {
    double distance;
    Wide normal;
    Wide on_b;
};

CoreGap gap_between(const CorePair& pair, Wide place);

}  // namespace rondo::geometry
