// Two boxes or rectangles along the axes, which is the commonest pair and needs no cores.
#pragma once

#include "sim/collision/shapes/cores.h"

namespace rondo::geometry {

inline bool are_aligned(const Convex& a, const Convex& b) { return a.kind == b.kind && is_aligned(a.kind); }

/// The middle of what they share on each axis, or of the gap between them. `offset` leads from `b` to `a`, and the
/// answer is measured from `b`.
inline Wide aligned_middle(const Convex& a, Wide offset, const Convex& b) {
    const Wide a_half = widen(a.half);
    const Wide b_half = widen(b.half);
    return (higher(offset - a_half, -b_half) + lower(offset + a_half, b_half)) * 0.5;
}

/// On each axis. It is negative where their shadows overlap.
inline Wide aligned_gaps(const Convex& a, Wide offset, const Convex& b) {
    Wide gaps = unsigned_of(offset) - (widen(a.half) + widen(b.half));
    if (is_2d(a.kind)) gaps.z = -endless;
    return gaps;
}

inline AxisGap widest_aligned_gap(const Convex& a, Wide offset, const Convex& b, Wide gaps) {
    const double widest = highest_of(gaps);
    const Wide axis = winning_axis(gaps.x >= widest, gaps.y >= widest);
    double side = dot(offset, axis);
    if (side == 0) [[unlikely]]
        side = is_in_order(a, b) ? 1 : -1;
    return {widest, axis * __builtin_copysign(1.0, side)};
}

}  // namespace rondo::geometry
