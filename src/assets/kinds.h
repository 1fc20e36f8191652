// What the loader needs to know about each kind of asset.
#pragma once

#include "formats/cooked_file.h"

namespace rondo {

struct LoadedAsset {
    const void* data = nullptr;        ///< An `ImageData`, a `ModelData` and so on.
    Span<const uint64_t> images = {};  ///< Those that it draws with, which load and unload with it.
};

struct AssetKind {
    CookedKind kind;
    const char* noun;
    const char* load_function;
    bool (*read)(Bytes file, Arena& arena, LoadedAsset& asset, Error& error);
};

/// Null for what is not an asset, or is one of a later version of Rondo.
const AssetKind* find_kind(CookedKind kind);

/// Enough arena for any reader.
constexpr size_t reading_room(size_t payload_size) { return 8 * kilobyte + 18 * payload_size; }

}  // namespace rondo
