// Getting a body out of what has moved into it, or what it was put in.
#pragma once

#include "sim/movement/traveller.h"

namespace rondo {

/// Takes the shortest way out of firm colliders that leads through none. Where there is no such way, it returns what
/// the body is caught in. With `may_dig`, one that is buried in walls goes to the nearest open place instead.
Entity leave_overlaps(Traveller& body, bool may_dig);

}  // namespace rondo
