// Names and identities, which are private components, so that an entity without one pays nothing for it.
#pragma once

#include "sim/entities/engine_types.h"
#include "sim/entities/table.h"

namespace rondo {

struct EntityLabel {
    EntityName text;
    RingLinks namesakes;
};

inline constexpr uint64_t label_keys[] = {detail::hash_name("rondo:name"), detail::hash_name("rondo:identity")};

EngineComponent label_component(LabelKind kind);

}  // namespace rondo
