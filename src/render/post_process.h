// Passing a picture through a game's shader.
#pragma once

#include "render/game_shaders.h"

namespace rondo {

struct EffectInput {
    gpu::Texture picture = {};
    Vec2 size = {};
    float seconds = 0;
};

/// Replaces every pixel of the current pass with what the view's effect makes of the picture.
void draw_view_effect(GameShaders& shaders, gpu::Device& device, Textures& textures, const View& view,
                      const EffectInput& input);

}  // namespace rondo
