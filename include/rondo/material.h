// How a model's surface looks, for `draw_model` and for entities alike.
#pragma once

#include <rondo/assets.h>
#include <rondo/color.h>

namespace rondo {

/// For a number of a `Material`: keep the one that the model's file gives.
inline constexpr float from_model = -1;

/// What the alpha of a surface's own texture and colours means.
enum class Transparency : uint8_t {
    FromModel,  ///< As the file says; an opaque model is cut out where a `Material::image` has holes.
    Opaque,
    CutOut,  ///< Alpha below the cutoff is a hole.
    Blend,
    Add,  ///< It adds its light to what is behind it, as a flame does.
};

/// Whether something keeps its +Z side to the camera, whatever its own rotation.
enum class BillboardMode : uint8_t {
    None,
    Full,
    Upright,  ///< It turns only about Y, as a tree or a person does.
};

/// Changes to all of a model's own materials, which are glTF's. The default changes nothing.
struct Material {
    Image image = {};              ///< Replaces the colour texture.
    Color color = {};              ///< Multiplies the model's own colours. Its alpha fades the model and its shadow.
    float emission = 0;            ///< How much of its colour the model shows without any light.
    float metallic = from_model;   ///< From 0 to 1, as is the roughness. A built-in model has 0.
    float roughness = from_model;  ///< A built-in model has 1.

    /// Each replaces the model's own map, and is read as glTF defines it.
    Image normal_map = {};
    Image metallic_roughness_map = {};
    Image occlusion_map = {};
    Image emission_map = {};

    Vec2 uv_scale = {1, 1};  ///< Textures repeat this often.
    Vec2 uv_offset = {};
    Transparency transparency = Transparency::FromModel;
    uint8_t alpha_cutoff = 0;  ///< An alpha from 1 to 255; 0 keeps the model's own.
    BillboardMode billboard = BillboardMode::None;
    bool unlit = false;  ///< It shows its colour exactly, whatever the light.
    bool double_sided = false;
    bool casts_shadow = true;  ///< A surface that blends or adds never does.

    Shader shader = {};  ///< One that defines `change_surface`, `change_vertex` or both.
    // With a bare `{}` here, g++ 12 rejects an initialiser that leaves the array out.
    Vec4 parameters[2] = {{}, {}};  ///< For the shader. Models that differ in these still share a draw.
    Image extra_image = {};         ///< For the shader.

    constexpr bool operator==(const Material&) const = default;
};

}  // namespace rondo
