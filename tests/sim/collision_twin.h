// What collision should find between two shapes. It has its own formulas, in doubles, for spheres, circles and aligned
// boxes. For the other shapes it uses the engine's, which have tests of their own.
#pragma once

#include <gtest/gtest.h>
#include <rondo/collision.h>

#include <array>
#include <cmath>

#include "sim/collision/shapes/convex.h"

namespace rondo::test {

using Triple = std::array<double, 3>;

inline Triple triple(Vec3 v) { return {v.x, v.y, v.z}; }

/// A sphere is a box of no size with a radius, so one formula serves all pairs of them.
struct Placed {
    Entity entity;
    Collider collider;
    Convex convex;
    bool is_plain = false;
    Triple centre = {};
    Triple half = {};
    double radius = 0;
    double slack = 0;  ///< What rounding to floats may cost.
};

inline Placed place(const CollisionShape& shape, const Transform& at) {
    Placed placed;
    placed.collider.shape = shape;
    EXPECT_TRUE(place_shape(shape, at, placed.convex));
    const bool is_round = shape.kind == ShapeKind::Sphere || shape.kind == ShapeKind::Circle;
    placed.is_plain =
        at.rotation == Quat{} && (is_round || shape.kind == ShapeKind::Box || shape.kind == ShapeKind::Rect);
    for (int axis = 0; axis < (is_2d(shape.kind) ? 2 : 3); ++axis) {
        const double scale = triple(at.scale)[axis];
        placed.centre[axis] = triple(at.position)[axis] + triple(shape.offset)[axis] * scale;
        placed.half[axis] = is_round ? 0 : triple(shape.size)[axis] * std::abs(scale) / 2;
        if (is_round) placed.radius = std::max(placed.radius, shape.size.x * std::abs(scale) / 2);
        placed.slack += 2e-7 * std::abs(placed.centre[axis]) + 1e-6 * (1 + placed.half[axis] + placed.radius);
    }
    return placed;
}

/// The signed distance between two plain shapes, once `a` has gone `distance` along `direction`.
inline double gap(const Placed& a, const Placed& b, Vec3 direction = {}, double distance = 0) {
    double outside = 0;
    double inside = -INFINITY;
    for (int axis = 0; axis < (is_2d(a.convex.kind) ? 2 : 3); ++axis) {
        const double offset = a.centre[axis] + triple(direction)[axis] * distance - b.centre[axis];
        const double beyond = std::abs(offset) - a.half[axis] - b.half[axis];
        outside += beyond > 0 ? beyond * beyond : 0;
        inside = std::max(inside, beyond);
    }
    return std::sqrt(outside) + std::min(inside, 0.0) - a.radius - b.radius;
}

/// Where the gap first falls to `level`, or infinity. Along a line it is convex, so two searches find that.
inline double first_at(const Placed& a, const Placed& b, Vec3 direction, double reach, double level) {
    double low = 0;
    double high = reach;
    for (int i = 0; i < 60 && gap(a, b, direction, high) > level; ++i) {
        if (gap(a, b, direction, high) - (high - low) > level) return INFINITY;
        const double third = (high - low) / 3;
        const bool is_falling = gap(a, b, direction, low + third) > gap(a, b, direction, high - third);
        is_falling ? low += third : high -= third;
    }
    if (gap(a, b, direction, high) > level) return INFINITY;
    low = 0;
    for (int i = 0; i < 40; ++i) (gap(a, b, direction, (low + high) / 2) > level ? low : high) = (low + high) / 2;
    return high;
}

/// `found` is what the engine says of `a` in `b`, if anything. Returns whether they overlap.
inline bool check_overlap(const Placed& a, const Placed& b, const Penetration* found) {
    const double slack = a.slack + b.slack;
    Penetration expected;
    penetration(a.convex, b.convex, expected);
    const bool is_plain = a.is_plain && b.is_plain;
    const double depth = is_plain ? std::max(-gap(a, b), 0.0) : expected.depth;
    EXPECT_NEAR(found ? found->depth : 0, depth, slack) << a.entity.index << " in " << b.entity.index;
    if (!found) return false;
    EXPECT_GT(expected.depth, 0) << a.entity.index << " is clear of " << b.entity.index;
    EXPECT_NEAR(length(found->normal), 1, 1e-4);
    if (is_plain) {
        EXPECT_NEAR(gap(a, b, found->normal, found->depth), 0, 2 * slack) << "the normal does not part them";
    } else {
        EXPECT_GT(dot(found->normal, expected.normal), 0.999f);
    }
    return true;
}

}  // namespace rondo::test
