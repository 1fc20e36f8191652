// Boxes around things, and whether a view can see them.
#pragma once

#include <rondo/matrix.h>

#include "formats/mesh_data.h"

namespace rondo {

constexpr Vec3 xyz(Vec4 v) { return {v.x, v.y, v.z}; }
constexpr Vec4 with_w(Vec3 v, float w) { return {v.x, v.y, v.z, w}; }
constexpr Vec3 magnitudes(Vec3 v) { return {absolute(v.x), absolute(v.y), absolute(v.z)}; }

/// Its sides lie along the axes.
struct CullBox {
    Vec3 center = {};
    Vec3 half_size = {};
};

constexpr CullBox box_of(const PointBounds& bounds) {
    return {(bounds.low + bounds.high) / 2, (bounds.high - bounds.low) / 2};
}

constexpr void grow(PointBounds& bounds, const CullBox& box) {
    bounds = {min(bounds.low, box.center - box.half_size), max(bounds.high, box.center + box.half_size)};
}

constexpr CullBox transform_box(const Mat4& transform, const CullBox& box) {
    const auto& [x, y, z, origin] = transform.columns;
    const auto [center, half] = box;
    return {xyz(x * center.x + y * center.y + z * center.z + origin),
            magnitudes(xyz(x)) * half.x + magnitudes(xyz(y)) * half.y + magnitudes(xyz(z)) * half.z};
}

/// Points are inside where their dot product with each plane is not negative.
struct Frustum {
    static constexpr int near_plane = 4;
    Vec4 planes[6];
};

inline Frustum frustum_of(const Mat4& to_clip) {
    const auto& [x, y, z, w] = transpose(to_clip).columns;
    return {{w + x, w - x, w + y, w - y, w + z, w - z}};
}

/// A box with a NaN in it is never visible.
inline bool may_be_visible(const Frustum& frustum, const CullBox& box) {
    for (const Vec4& plane : frustum.planes) {
        if (!(dot(xyz(plane), box.center) + plane.w + dot(magnitudes(xyz(plane)), box.half_size) >= 0)) return false;
    }
    return true;
}

}  // namespace rondo
