// Hashing state by value, so that the result is the same for every compiler and platform.
#pragma once

#include "base/bytes.h"
#include "base/hash.h"
#include "layout/layout.h"

namespace rondo {

/// Mixes in `count` values: living elements only, with no padding and no addresses. A `const char*`
/// counts by its text if that lies in `readable`; any other pointer only by whether it is null.
void hash_value(Hasher& hasher, const Type& type, const void* values, int count = 1, Span<const Bytes> readable = {});

}  // namespace rondo
