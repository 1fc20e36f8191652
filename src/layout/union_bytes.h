// Which bytes of a union can be hashed. Rondo cannot tell which member is in use, and the bytes that it
// does not cover hold whatever was on the stack. So only those that are a number in every member are sound.
#pragma once

#include "layout/layout.h"

namespace rondo {

Span<const ByteRange> find_shared_bytes(const Type& type, Arena& arena);

/// Whether the shared bytes are all that any member of the union has.
bool shares_every_byte(const Type& type);

}  // namespace rondo
