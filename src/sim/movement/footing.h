// What a body stands on and leans against.
#pragma once

#include "sim/movement/traveller.h"

namespace rondo {

/// What was hit, as ground, or nothing if the body cannot stand on it.
MoverContact footing_of(Traveller& body, const Blow& blow);

/// Brings it down onto ground that is at most `reach` below, and sets or clears its `ground`.
bool find_ground(Traveller& body, float reach);

/// The surfaces that it is within two skins of, less one-way ones and those that are only near by a seam.
Span<MoverContact> find_touches(Traveller& body);

}  // namespace rondo
