// Keeping stdout for the engine's own words, in a process where a game may print too.
#pragma once

#include "base/os.h"

namespace rondo {

/// Returns the only way left to the real stdout. Whatever else is printed goes to stderr.
Stream claim_output();

/// Undoes `claim_output`. It does nothing with `Stream::None`.
void release_output(Stream output);

}  // namespace rondo
