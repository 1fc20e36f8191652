// Writing down how memory differs from a copy of it, and playing that back.
//
// Memory is compared in chunks of 64 words. Each chunk that differs becomes one record: its tag, how
// many chunks were skipped before it, and then either the whole chunk or its changed words.
#pragma once

#include "layout/layout.h"
#include "live/history/tape.h"

namespace rondo {

inline constexpr size_t chunk_size = 256;

/// What the memory held when it was last written down.
struct Shadow {
    uint8_t* bytes = nullptr;
    /// For each chunk, the last `generation` that wrote it down. A chunk of an older one is written
    /// whole, as a reader that starts in this generation has never seen it.
    uint32_t* generations = nullptr;
    uint32_t generation = 0;
};

struct DeltaWriter {
    uint8_t* cursor = nullptr;
    uint8_t* page_end = nullptr;
    /// Returns the page to go on with.
    TapePage& (*next_page)(void* context) = nullptr;
    void* context = nullptr;
};

/// Writes one tick: how `ranges` of `memory` differ from the shadow, which then equals them. Ranges are
/// widened to whole chunks, so that much must be readable.
void write_delta(DeltaWriter& writer, const uint8_t* memory, Span<const ByteRange> ranges, Shadow& shadow);

/// Plays the first `count` ticks of a tape into `memory`.
void apply_deltas(const Tape& tape, int64_t count, uint8_t* memory);

}  // namespace rondo
