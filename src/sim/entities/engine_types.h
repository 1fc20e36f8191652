// The engine's own components. describe.h says how each gets its layout.
#pragma once

#include <rondo/components.h>

#include "base/hash.h"
#include "layout/layout.h"

namespace rondo {

struct EngineComponent {
    const Type* type = nullptr;
    void (*construct)(void* place) = nullptr;
    bool is_public = true;  ///< Whether level files and inspectors see it.
};

Span<const EngineComponent> engine_components();

/// Null if the key is not of one.
const EngineComponent* find_engine_component(uint64_t key);

/// Mixes in floats that lie side by side, as a layout would: every NaN alike.
void hash_floats(Hasher& hasher, const void* floats, int count);

}  // namespace rondo
