// Where FreeType's memory comes from.
#pragma once

struct FT_MemoryRec_;

namespace rondo {

/// FreeType allocates for every glyph, inside the game's `draw`. This keeps that off the heap, and
/// clear of the lock in `malloc`, which a jump out of a faulted `draw` would leave held.
FT_MemoryRec_* freetype_memory();

}  // namespace rondo
