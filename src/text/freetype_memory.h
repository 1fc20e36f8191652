// Where FreeType's memory comes from.
#pragma once

struct FT_MemoryRec_;

namespace rondo {

/// FreeType allocates for every glyph, inside the game's `draw`. This keeps that off the heap, and
/// clear of the lock in `malloc`, which a jump out of a faulted `draw` would leave held.
FT_MemoryRec_* freetype_memory();

/// Takes back all of it at once. Every FreeType object is gone with it, and must not be closed.
void reset_freetype_memory();

}  // namespace rondo
