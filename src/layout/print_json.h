// State as JSON, by field name.
#pragma once

#include "base/bytes.h"
#include "layout/layout.h"

namespace rondo {

/// Writes one line with no spaces and no ending zero. A `const char*` gives its text if that lies in
/// `readable`; any other pointer gives `null` or `"(pointer)"`.
void print_json(ByteWriter& writer, const Type& type, const void* value, Span<const Bytes> readable = {});

/// Quotes and escapes `text`. What is not UTF-8 becomes U+FFFD.
void print_json_string(ByteWriter& writer, Bytes text);

}  // namespace rondo
