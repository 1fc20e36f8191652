// Putting draws in order.
#pragma once

#include "base/arena.h"

namespace rondo {

struct SortItem {
    uint64_t key = 0;
    const void* value = nullptr;
};

/// By rising key, in linear time; equal keys keep their order. The result is in `items` or in `arena`.
Span<SortItem> sort_by_key(Span<SortItem> items, Arena& arena);

}  // namespace rondo
