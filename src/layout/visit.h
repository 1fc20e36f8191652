// Finding the parts of a value that the engine must treat specially.
#pragma once

#include <rondo/arena_block.h>

#include "layout/field_path.h"
#include "layout/layout.h"

namespace rondo {

/// Refers to a lambda for the length of one call.
template <class Item>
struct Visitor {
    const void* function;
    void (*call)(const void* function, const Item& item);

    template <class Function>
    Visitor(const Function& visit)
        : function(&visit),
          call([](const void* self, const Item& item) { (*static_cast<const Function*>(self))(item); }) {}

    void operator()(const Item& item) const { call(function, item); }
};

struct PointerSlot {
    TypeKind kind;       ///< `Text`, `Pointer` or `FunctionPointer`.
    const void* target;  ///< Where it points; never null.
    void* address;       ///< Of the pointer, for `set_pointer`. A packed struct leaves it unaligned.
    bool is_in_union;    ///< If so, the bytes may belong to another member and be no pointer at all.
    const FieldPath& path;
};

inline void set_pointer(const PointerSlot& slot, const void* target) {
    __builtin_memcpy(slot.address, &target, sizeof target);
}

/// Visits each pointer that is not null in the living parts of `count` values.
void visit_pointers(const Type& type, void* values, int count, Visitor<PointerSlot> visit);

struct BlockSlot {
    ArenaBlock<void> block;
    const FieldPath& path;
};

/// Visits each `ArenaBlock` that is not null in the living parts of `count` values.
void visit_blocks(const Type& type, void* values, int count, Visitor<BlockSlot> visit);

/// Unused capacity of less than this is not worth leaving out.
inline constexpr size_t smallest_gap = 4 * kilobyte;

/// Visits, in order and without overlap, the bytes that hold all there is of `count` values. Offsets
/// are from `values`. Copying these ranges over any other values of the type restores them.
void visit_used_ranges(const Type& type, const void* values, int count, Visitor<ByteRange> visit);

}  // namespace rondo
