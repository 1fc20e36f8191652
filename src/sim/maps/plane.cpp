#include "sim/maps/plane.h"

namespace rondo {

FarPoint apply(const Frame2D& frame, FarPoint point) {
    const auto& [origin, x_axis, y_axis] = frame;
    return {origin.x + (x_axis.x * point.x + y_axis.x * point.y), origin.y + (x_axis.y * point.x + y_axis.y * point.y)};
}

FarPoint unapply(const Frame2D& frame, FarPoint point) {
    const auto& [origin, x_axis, y_axis] = frame;
    const auto [x, y] = point + -origin;
    const double area = double{x_axis.x} * y_axis.y - double{x_axis.y} * y_axis.x;
    return {(x * y_axis.y - y * y_axis.x) / area, (y * x_axis.x - x * x_axis.y) / area};
}

FarBox transform_box(const Frame2D& frame, const FarBox& box, FarPoint (*transform)(const Frame2D&, FarPoint)) {
    FarBox result;
    for (int corner = 0; corner < 4; ++corner) {
        grow(result, transform(frame, {corner & 1 ? box.high.x : box.low.x, corner & 2 ? box.high.y : box.low.y}));
    }
    return result;
}

}  // namespace rondo
