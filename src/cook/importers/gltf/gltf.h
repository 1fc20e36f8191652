// glTF 2.0, as text or binary.
#pragma once

#include "cook/import.h"

namespace rondo {

bool is_gltf(Bytes source);
Buffer cook_gltf(Import& import, Bytes source);

}  // namespace rondo
