// The engine's shaders with a game's code in them.
#pragma once

#include "formats/shader_data.h"
#include "render/textures.h"

namespace rondo {

/// Cooked shaders have these slots in their code.
inline constexpr int extra_image_slot = 8;
inline constexpr int picture_slot = 9;

/// Turns on the host's placeholder, for a shader that is missing or unusable.
inline constexpr int placeholder_variant = 1 << 14;

enum class ShaderUse { Material, PostProcess };

/// All that has been made from the shaders of one use. Keys are mixed with the ids of those shaders.
struct GameShaders {
    ShaderUse use = ShaderUse::Material;
    Arena memory = {};
    IdTable<const ShaderData*> code = {};  ///< Null for a placeholder.
    IdTable<gpu::Shader> shaders = {};
    IdTable<gpu::Pipeline> pipelines = {};
};

GameShaders make_game_shaders(ShaderUse use);

/// A variant of `host` with the game's shader in it. It is null only if the driver refuses the placeholder too.
gpu::Shader hooked_shader(GameShaders& shaders, gpu::Device& device, const gpu::ShaderDesc& host, Shader shader,
                          int variant = 0);

void forget_game_shaders(GameShaders& shaders, gpu::Device& device);

gpu::TextureBinding bind_extra_image(Textures& textures, gpu::Device& device, Image image);

}  // namespace rondo
