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

/// Six planes, laid out so that a box is tested against four at once. A point is inside where its dot product
/// with each is not negative.
struct Frustum {
    using Lanes = float __attribute__((vector_size(16)));

    struct Planes {
        Lanes x, y, z, w;
        Lanes abs_x, abs_y, abs_z;
    } groups[2] = {};
};

enum class NearPlane { Closed, Open };

inline Frustum frustum_of(const Mat4& to_clip, NearPlane near_plane = NearPlane::Closed) {
    const auto& [x, y, z, w] = transpose(to_clip).columns;
    const Vec4 planes[] = {w + x, w - x, w + y, w - y, w - z, near_plane == NearPlane::Closed ? w + z : Vec4{}};
    Frustum frustum;
    for (int i = 0; i < 6; ++i) {
        Frustum::Planes& group = frustum.groups[i / 4];
        const int lane = i % 4;
        group.abs_x[lane] = absolute(group.x[lane] = planes[i].x);
        group.abs_y[lane] = absolute(group.y[lane] = planes[i].y);
        group.abs_z[lane] = absolute(group.z[lane] = planes[i].z);
        group.w[lane] = planes[i].w;
    }
    return frustum;
}

/// It has no branches, as a crowd would defeat their prediction. A box with a NaN in it is never visible.
inline bool may_be_visible(const Frustum& frustum, const CullBox& box) {
    const auto reaches = [&](const Frustum::Planes& planes) {
        return planes.x * box.center.x + planes.y * box.center.y + planes.z * box.center.z + planes.w +
                   (planes.abs_x * box.half_size.x + planes.abs_y * box.half_size.y + planes.abs_z * box.half_size.z) >=
               0;
    };
    const auto inside = reaches(frustum.groups[0]) & reaches(frustum.groups[1]);
    return (inside[0] & inside[1] & inside[2] & inside[3]) != 0;
}

}  // namespace rondo
