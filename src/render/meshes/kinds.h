// A kind is a model with those parts of a `Material` that its instances must share to be drawn together.
// Everything else in a material belongs to the instance.
#pragma once

#include <rondo/material.h>

#include "render/game_shaders.h"
#include "render/meshes/models.h"

namespace rondo {

inline constexpr int map_count = sizeof texture_slots / sizeof texture_slots[0];

/// Each turns on a part of shaders/mesh.glsl. The maps are in the order of `texture_slots`.
enum MeshFeature {
    ColorMap = 1 << 0,
    MetallicRoughnessMap = 1 << 1,
    NormalMap = 1 << 2,
    OcclusionMap = 1 << 3,
    EmissionMap = 1 << 4,
    CutOut = 1 << 5,
    Lit = 1 << 6,
    Glossy = 1 << 7,
    Tangents = 1 << 8,
    Skinned = 1 << 9,
    Morphed = 1 << 10,
    Shadowed = 1 << 11,
    PointLit = 1 << 12,
    DepthOnly = 1 << 13,
    Casting = 1 << 15,  // The bit before is `placeholder_variant`.
    Dithered = 1 << 16,
    Points = 1 << 17,
};

/// As shaders/mesh.glsl reads them.
struct MaterialUniforms {
    Vec4 color;
    Vec3 emission;
    float alpha_cutoff;
    float metallic;
    float roughness;
    float normal_scale;
    float occlusion_strength;
    Vec4 blending;
    Vec4 map_axes[map_count];
    Vec4 map_offsets[map_count];

    bool operator==(const MaterialUniforms&) const = default;
};

/// One mesh of a kind, and all that it is drawn with.
struct Surface {
    const LoadedMesh* mesh = nullptr;
    uint64_t order = 0;  ///< Among opaque surfaces. It does not depend on what was drawn in earlier frames.
    int features = 0;
    bool blended = false;
    bool is_faded_solid = false;  ///< It blends, but must hide what the same instance has behind it.
    bool double_sided = false;
    bool casts_shadow = false;
    bool is_decal = false;  ///< It lies on another surface, and is drawn before all else that blends.
    gpu::TextureBinding maps[map_count] = {};
    MaterialUniforms uniforms = {};
    Shader shader = {};  ///< The game's own, if any.
    gpu::TextureBinding extra_image = {};
    int tallies[2][2] = {};  ///< For batching, by whether a use is skinned and mirrored. They are 0 at other times.
};

struct Kind {
    const LoadedModel* model = nullptr;
    Span<Surface> surfaces = {};  ///< One for each mesh.
    bool has_faded_solid = false;
};

/// Everything that is made from assets for models.
struct KindCache {
    ModelCache models;
    IdTable<Kind> by_key;  ///< In the models' memory.
    Tables tables;
    bool shows_targets = false;  ///< Some kind holds the texture of a render target.
};

/// What making a kind takes.
struct KindSources {
    KindCache& cache;
    Textures& textures;
    gpu::Device& device;
    Arena& work;
};

/// Null while one of its assets has not arrived.
const Kind* find_kind(const KindSources& sources, Model model, const Material& material);

void forget_kinds(KindCache& cache, gpu::Device& device);

}  // namespace rondo
