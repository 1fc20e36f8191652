#include "text/freetype_memory.h"

#include <ft2build.h>
#include <rondo/scalar.h>
#include <string.h>
#include FT_SYSTEM_H

#include "base/arena.h"

namespace rondo {
namespace {

/// Comes just before the bytes that it describes, of which there are 2 to the power of `order`.
struct alignas(16) Block {
    Block* next_free;
    int order;
};

struct Blocks {
    Arena arena = reserve_arena(64 * megabyte, "font");
    Block* first_free[64] = {};  ///< By order.
};

void* allocate(FT_Memory memory, long size) {
    Blocks& blocks = *static_cast<Blocks*>(memory->user);
    if (size < 0 || static_cast<size_t>(size) > blocks.arena.capacity) return nullptr;
    int order = 4;
    while ((uint64_t{1} << order) < static_cast<uint64_t>(size)) ++order;
    if (Block* block = blocks.first_free[order]) {
        blocks.first_free[order] = block->next_free;
        return block + 1;
    }
    const size_t whole = sizeof(Block) + (size_t{1} << order);
    if (!has_room(blocks.arena, whole, alignof(Block))) return nullptr;
    return new (detail::Place{push_uninitialized(blocks.arena, whole, alignof(Block))}) Block{nullptr, order} + 1;
}

void release(FT_Memory memory, void* bytes) {
    Block* block = static_cast<Block*>(bytes) - 1;
    Block*& first_free = static_cast<Blocks*>(memory->user)->first_free[block->order];
    block->next_free = first_free;
    first_free = block;
}

void* reallocate(FT_Memory memory, long old_size, long size, void* old_bytes) {
    void* bytes = allocate(memory, size);
    if (bytes && old_bytes) {
        memcpy(bytes, old_bytes, min(old_size, size));
        release(memory, old_bytes);
    }
    return bytes;
}

}  // namespace

FT_MemoryRec_* freetype_memory() {
    static Blocks blocks;
    static FT_MemoryRec_ memory = {&blocks, allocate, release, reallocate};
    return &memory;
}

void reset_freetype_memory() {
    Blocks& blocks = *static_cast<Blocks*>(freetype_memory()->user);
    resize_arena(blocks.arena, 0);
    blocks = {blocks.arena};
}

}  // namespace rondo
