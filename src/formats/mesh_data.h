// The meshes of a cooked model. What few meshes have is in streams of its own, beside the vertices.
#pragma once

#include <rondo/color.h>
#include <rondo/vector.h>

namespace rondo {

/// The default holds no point.
struct PointBounds {
    Vec3 low = {__builtin_inff(), __builtin_inff(), __builtin_inff()};
    Vec3 high = {-__builtin_inff(), -__builtin_inff(), -__builtin_inff()};
};

constexpr void grow(PointBounds& bounds, Vec3 point) { bounds = {min(bounds.low, point), max(bounds.high, point)}; }

struct MeshVertex {
    Vec3 position;
    Vec3 normal;
    Vec2 uv;      ///< (0, 0) is the top left of the image.
    Color color;  ///< sRGB.
};

/// A unit vector, and in `w` the sign that turns `cross(normal, tangent)` into the bitangent.
struct VertexTangent {
    static constexpr int16_t one = INT16_MAX;
    int16_t x, y, z, w;
};

/// The heaviest comes first, and the weights add up to exactly `one`.
struct VertexJoints {
    static constexpr uint16_t one = UINT16_MAX;
    uint16_t joints[4];  ///< Of the part's skin.
    uint16_t weights[4];
};

/// What a weight of 1 adds to each vertex. A stream that would hold only zeros is empty.
struct MorphTarget {
    const char* name = "";
    Span<const Vec3> positions = {};
    Span<const Vec3> normals = {};
    PointBounds reach = {{}, {}};  ///< Of `positions`.
};

/// Triangles are counter-clockwise from the front.
enum class MeshPrimitive : uint8_t { Triangles, Lines, Points };

constexpr int corner_count(MeshPrimitive primitive) { return 3 - static_cast<int>(primitive); }

/// Primitives of one kind that share a material.
struct MeshData {
    Span<const MeshVertex> vertices;
    Span<const uint32_t> indices;
    int material = 0;
    Vec3 bounds_min;  ///< Of `vertices`, before any morph or skin.
    Vec3 bounds_max;

    /// Each of these is empty, or has an element for each vertex.
    Span<const Vec2> second_uvs = {};
    Span<const VertexTangent> tangents = {};
    Span<const VertexJoints> joints = {};

    /// Of the vertices that each joint moves, up to the last joint used. Widened by the targets' reach and moved by
    /// their joints, together they bound any pose, so that culling never has to skin.
    Span<const PointBounds> joint_bounds = {};
    Span<const MorphTarget> targets = {};
    MeshPrimitive primitive = MeshPrimitive::Triangles;
};

}  // namespace rondo
