// Points, boxes and transforms of a plane.
#pragma once

#include <rondo/vector.h>

namespace rondo {

/// Takes a point of one plane to another.
struct Frame2D {
    Vec2 origin = {};
    Vec2 x_axis = {1, 0};
    Vec2 y_axis = {0, 1};
};

constexpr Vec2 along(const Frame2D& frame, Vec2 offset) { return frame.x_axis * offset.x + frame.y_axis * offset.y; }
constexpr Vec2 operator*(const Frame2D& frame, Vec2 point) { return frame.origin + along(frame, point); }
/// Applies `b`, then `a`.
constexpr Frame2D operator*(const Frame2D& a, const Frame2D& b) {
    return {a * b.origin, along(a, b.x_axis), along(a, b.y_axis)};
}

/// The cells of a large map are further out than a float can count pixels.
struct FarPoint {
    double x = 0;
    double y = 0;
};

constexpr FarPoint operator+(FarPoint a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
constexpr Vec2 operator-(FarPoint a, FarPoint b) {
    return {static_cast<float>(a.x - b.x), static_cast<float>(a.y - b.y)};
}

FarPoint apply(const Frame2D& frame, FarPoint point);
/// The point that `apply` takes to this one. It is not finite if the frame is flat.
FarPoint unapply(const Frame2D& frame, FarPoint point);

struct FarBox {
    FarPoint low = {1e300, 1e300};
    FarPoint high = {-1e300, -1e300};
};

constexpr void grow(FarBox& box, FarPoint point) {
    box = {{min(box.low.x, point.x), min(box.low.y, point.y)}, {max(box.high.x, point.x), max(box.high.y, point.y)}};
}

constexpr FarBox intersect(const FarBox& a, const FarBox& b) {
    return {{max(a.low.x, b.low.x), max(a.low.y, b.low.y)}, {min(a.high.x, b.high.x), min(a.high.y, b.high.y)}};
}

/// Around what `apply` or `unapply` makes of a box.
FarBox transform_box(const Frame2D& frame, const FarBox& box, FarPoint (*transform)(const Frame2D&, FarPoint));

}  // namespace rondo
