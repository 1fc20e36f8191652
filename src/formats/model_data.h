// A cooked model.
#pragma once

#include <rondo/assets.h>
#include <rondo/color.h>
#include <rondo/matrix.h>

#include "base/bytes.h"
#include "base/error.h"

namespace rondo {

struct MeshVertex {
    Vec3 position;
    Vec3 normal;
    Vec2 uv;      ///< (0, 0) is the top left of the image.
    Color color;  ///< sRGB.
};

/// What a material's alpha means. The cooker makes every alpha of an opaque one 1.
enum class AlphaMode : uint8_t { Opaque, Mask, Blend };

struct MaterialData {
    Vec4 color = {1, 1, 1, 1};  ///< Linear.
    Image image = {};           ///< The base colour, if it has one.
    Vec3 emission = {};         ///< Linear.
    bool unlit = false;
    bool double_sided = false;
    AlphaMode alpha_mode = AlphaMode::Opaque;
    float alpha_cutoff = 0.5f;  ///< With `Mask`, a lower alpha is a hole.
};

/// Triangles that share a material, counter-clockwise from the front.
struct MeshData {
    Span<const MeshVertex> vertices;
    Span<const uint32_t> indices;
    int material = 0;
    Vec3 bounds_min;
    Vec3 bounds_max;
};

/// One use of a mesh in a model.
struct ModelPart {
    int mesh = 0;
    Mat4 transform;  ///< From the mesh to the model.
};

struct ModelData {
    Span<const MaterialData> materials;
    Span<const MeshData> meshes;
    Span<const ModelPart> parts;
    Vec3 bounds_min;
    Vec3 bounds_max;
};

Bytes write_model_file(Arena& arena, const ModelData& model);

/// The model is kept in `arena`, and every index in it has been checked. An error gives the cause alone.
bool read_model_file(Bytes file, Arena& arena, ModelData& model, Error& error);

}  // namespace rondo
