// The engine's side of `Scratch`. Each thread has its own scratch arena.
#pragma once

#include <rondo/scratch.h>

#include "base/arena.h"

namespace rondo {

/// Makes this thread's scopes use `arena`, or with null a reservation of their own. None may be open.
void use_scratch_arena(Arena* arena);

/// For code that takes an `Arena`. `scratch` must be the innermost scope.
Arena& arena_of(Scratch& scratch);

/// How many scopes are open. After a jump over their destructors, `detail::close_scratch` with an
/// earlier value closes all that were opened since.
int scratch_depth();

}  // namespace rondo
