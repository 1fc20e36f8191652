// A `Layout` as bytes, which every build of a game carries.
#pragma once

#include "base/bytes.h"
#include "base/error.h"
#include "layout/layout.h"

namespace rondo {

inline constexpr uint32_t layout_file_version = 1;

void write_layout_file(ByteWriter& writer, const Layout& layout);

/// Copies all that it needs into `arena`. `name` is for messages. Whatever the bytes are, a layout
/// that is accepted keeps every walk over a value inside that value.
bool read_layout_file(Bytes bytes, const char* name, Arena& arena, Layout& layout, Error& error);

}  // namespace rondo
