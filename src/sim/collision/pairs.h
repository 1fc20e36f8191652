// The broad phase.
#pragma once

#include "sim/collision/bodies.h"

namespace rondo {

/// The pairs of bodies whose bounds touch and whose layers meet, unless both are static. Each is a `sort_key` of the
/// lower index and the higher, and they are in ascending order.
Span<const uint64_t> find_pairs(Scratch& scratch, Bodies& bodies);

}  // namespace rondo
