// One glTF primitive, as a list of triangles, lines or points.
#pragma once

#include "cook/importers/gltf/file.h"
#include "formats/mesh_data.h"

namespace rondo::gltf {

struct Offsets {
    std::vector<Vec3> positions = {};
    std::vector<Vec3> normals = {};
};

/// Each stream is empty, or has an element for each vertex.
struct Geometry {
    MeshPrimitive primitive = MeshPrimitive::Triangles;
    std::vector<uint32_t> indices = {};
    std::vector<MeshVertex> vertices = {};
    std::vector<Vec2> second_uvs = {};
    std::vector<VertexTangent> tangents = {};
    std::vector<VertexJoints> joints = {};
    std::vector<Offsets> targets = {};
};

/// What the material and the node want of a primitive.
struct GeometryDesc {
    std::span<const int> uv_sets;
    bool opaque = true;
    bool skinned = false;
};

Geometry read_geometry(File& file, const tinygltf::Primitive& primitive, const GeometryDesc& desc);

/// Merges vertices that are equal in every stream, and orders triangles and vertices for the GPU's caches.
void optimize(Geometry& geometry);

}  // namespace rondo::gltf
