// glTF's materials and primitives, as the engine's materials and triangles.
#pragma once

#include "cook/importers/gltf_file.h"
#include "formats/model_data.h"

namespace rondo {

/// A material, and what it asks of the vertices that use it.
struct Surface {
    MaterialData material;
    int uv_set = 0;
    Vec2 uv_offset = {};
    Vec2 uv_scale = {1, 1};
    float uv_rotation = 0;
};

/// An index of -1 is glTF's default material.
Surface read_surface(Import& import, const Gltf& gltf, int index);

struct Triangles {
    std::vector<MeshVertex> vertices;
    std::vector<uint32_t> indices;
};

/// Points and lines are left out of a model.
bool has_triangles(const tinygltf::Primitive& primitive);

Triangles read_triangles(const Gltf& gltf, const tinygltf::Primitive& primitive, const Surface& surface);

/// Reflects in X, and keeps the front of each triangle in front.
void mirror(Triangles& triangles);

}  // namespace rondo
