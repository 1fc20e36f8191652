// Where the memory of FreeType, HarfBuzz and SheenBidi comes from. They allocate for every glyph or paragraph, inside
// the game's `tick` and `draw`. This keeps that off the heap, and clear of the lock in `malloc`, which a jump out of
// a faulted call would leave held.
#pragma once

struct FT_MemoryRec_;

namespace rondo {

FT_MemoryRec_* freetype_memory();

/// Takes back all of it at once. Every FreeType object is gone with it, and must not be closed.
void reset_freetype_memory();

/// Call it before SheenBidi's first use. HarfBuzz finds its allocator by name, when it is linked.
void give_memory_to_sheenbidi();

}  // namespace rondo
