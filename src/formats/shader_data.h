// A cooked shader. It holds the game's own code and none of the engine's, which takes it in when the game runs.
// docs/shaders.md has the layout.
#pragma once

#include "base/bytes.h"
#include "base/error.h"

namespace rondo {

/// The definition of `void rondo_hook()` and all that it needs, in each language.
struct ShaderHook {
    const char* glsl = "";
    const char* essl = "";
    const char* hlsl = "";
};

constexpr bool is_defined(const ShaderHook& hook) { return hook.glsl[0] != 0; }

/// It defines either `post_process`, or at least one of the others.
struct ShaderData {
    ShaderHook vertex;
    ShaderHook surface;
    ShaderHook post_process;
};

Bytes write_shader_file(Arena& arena, const ShaderData& shader);

/// The code is kept in `arena`. An error gives the cause alone.
bool read_shader_file(Bytes file, Arena& arena, ShaderData& shader, Error& error);

}  // namespace rondo
