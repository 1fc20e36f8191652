// State as JSON, by field name.
#pragma once

#include <rondo/arena_block.h>

#include "base/bytes.h"
#include "layout/layout.h"

namespace rondo {

/// What there is to print for an `ArenaBlock`.
struct BlockContent {
    const Type* element = nullptr;  ///< Null for a null or stale handle.
    const void* items = nullptr;
    int count = 0;
    bool is_repeat = false;  ///< Blocks may name one another in a ring, so each is spelt out only once.
};

struct BlockSource {
    BlockContent (*take)(void* context, ArenaBlock<void> block) = nullptr;
    void* context = nullptr;
};

/// Writes one line with no spaces and no ending zero. A `const char*` gives its text if that lies in
/// `readable`; any other pointer gives `null` or `"(pointer)"`. Without `blocks`, an `ArenaBlock` gives
/// its handle in place of its elements.
void print_json(ByteWriter& writer, const Type& type, const void* value, Span<const Bytes> readable = {},
                BlockSource blocks = {});

/// Quotes and escapes `text`. What is not UTF-8 becomes U+FFFD.
void print_json_string(ByteWriter& writer, Bytes text);

}  // namespace rondo
