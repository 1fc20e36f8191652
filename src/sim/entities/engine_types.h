// Layout tables for the engine's own components, which no game's debug information is sure to describe.
//
// To add one: give the struct a `detail::engine_component_key`, as entity_looks.h does, and list its fields
// in engine_types.cpp. It is then stored, hashed, rewound, marked and edited like the others.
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
