// The surfaces of a cooked model, as glTF defines them.
#pragma once

#include <rondo/assets.h>

namespace rondo {

/// What a material's alpha means. The cooker makes every alpha of an opaque one 1.
enum class AlphaMode : uint8_t { Opaque, Mask, Blend };

enum class TextureWrap : uint8_t { Repeat, Clamp, Mirror };

/// A texture is read at `u_axis * u + v_axis * v + offset`.
struct UvTransform {
    Vec2 u_axis = {1, 0};
    Vec2 v_axis = {0, 1};
    Vec2 offset = {};

    bool operator==(const UvTransform&) const = default;
};

struct MaterialTexture {
    Image image = {};  ///< It holds the filter. Without one, the material's factor stands alone.
    UvTransform transform = {};
    bool second_uvs = false;  ///< Never set for the colour's texture.
    bool mipmaps = true;
    TextureWrap wrap_u = TextureWrap::Repeat;
    TextureWrap wrap_v = TextureWrap::Repeat;

    bool operator==(const MaterialTexture&) const = default;
};

/// Colours are linear, and each factor multiplies its texture.
struct MaterialData {
    const char* name = "";
    Vec4 color = {1, 1, 1, 1};
    float metallic = 0;
    float roughness = 1;
    float normal_scale = 1;  ///< Of a normal's X and Y.
    float occlusion_strength = 1;
    Vec3 emission = {};
    MaterialTexture color_texture = {};
    MaterialTexture metallic_roughness_texture = {};  ///< Roughness in green, metallic in blue.
    MaterialTexture normal_texture = {};
    MaterialTexture occlusion_texture = {};  ///< In red.
    MaterialTexture emission_texture = {};
    bool unlit = false;
    bool double_sided = false;
    AlphaMode alpha_mode = AlphaMode::Opaque;
    float alpha_cutoff = 0.5f;  ///< With `Mask`, a lower alpha is a hole.
};

/// For a loop over all of them: `material.*slot`.
inline constexpr MaterialTexture MaterialData::*texture_slots[] = {
    &MaterialData::color_texture, &MaterialData::metallic_roughness_texture, &MaterialData::normal_texture,
    &MaterialData::occlusion_texture, &MaterialData::emission_texture};

}  // namespace rondo
