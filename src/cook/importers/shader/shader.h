// The game's own shaders, from GLSL to each language that Rondo draws with.
#pragma once

#include "cook/import.h"

namespace rondo {

/// A shader is known by its name alone, as its text has no signature.
inline bool is_shader(Bytes) { return false; }

Buffer cook_shader(Import& import, Bytes source);

}  // namespace rondo
