// Streams of bytes that grow and shrink at their ends, on pages that they all share.
#pragma once

#include "base/arena.h"

namespace rondo {

struct TapePage {
    TapePage* next;
    int64_t tick;  ///< The one that was being written when the tape took this page.
    uint8_t bytes[8 * kilobyte - 16];
};

/// Pages are used again and never given back, so once history is full it costs the system nothing more.
struct TapePool {
    Arena arena;
    TapePage* free = nullptr;
    size_t fresh = 0;  ///< Where the pages that were never used begin.
    size_t pages_in_use = 0;
};

struct Tape {
    TapePage* first = nullptr;
    TapePage* last = nullptr;
    size_t pages = 0;
};

TapePool create_tape_pool(size_t capacity);

/// The pool must have room.
TapePage& extend_tape(TapePool& pool, Tape& tape, int64_t tick);

/// Frees the pages that hold nothing of `last_tick` or before.
void cut_tape(TapePool& pool, Tape& tape, int64_t last_tick);

}  // namespace rondo
