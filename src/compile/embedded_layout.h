// Every game library carries its layout table, after the last byte that the system's loader reads.
#pragma once

#include <filesystem>

#include "base/bytes.h"
#include "base/error.h"

namespace rondo {

/// Reads the table from the library's debug information, and appends it.
bool embed_layout(const std::filesystem::path& library, Error& error);

/// The table in a library's bytes, for `read_layout_file`; empty if there is none.
Bytes find_embedded_layout(Bytes library);

}  // namespace rondo
