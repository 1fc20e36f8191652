// All of a project's cooked files in one. docs/formats.md has the layout.
#pragma once

#include "formats/cooked_file.h"

namespace rondo {

/// Names that start like this are the engine's, such as those of the textures inside models.
inline constexpr char reserved_name_prefix[] = "rondo:";

/// Writes `path` as packs name it, with single forward slashes and no "." or ".." steps, and returns the
/// asset's id. `name` needs the room that `path` takes.
uint64_t normalize_asset_path(const char* path, char* name);

struct PackItem {
    const char* name = "";  ///< Normalised.
    Bytes file;             ///< From `write_image_file`, `write_model_file` and the like.
};

/// The same items give the same bytes in any order. No two names may have the same id.
///
///     const PackItem items[] = {{"hero.png", write_image_file(arena, prepare_image(arena, pixels, 16, 16))}};
///     write_file(path, write_pack(arena, items), error);
Bytes write_pack(Arena& arena, Span<const PackItem> items);

struct PackEntry {
    uint64_t id = 0;  ///< `detail::hash_name` of the name.
    const char* name = "";
    CookedHeader header;
    Bytes file;
};

struct Pack {
    Span<const PackEntry> entries;  ///< By rising id.
    uint64_t content_hash = 0;      ///< Of every name and payload. It is never 0.
};

/// Enough arena for `read_pack` on these bytes.
size_t pack_index_room(Bytes bytes);

/// Reads and checks the index alone, into `arena`. The entries' files are views of `bytes`. `path` is for messages.
bool read_pack(Bytes bytes, const char* path, Arena& arena, Pack& pack, Error& error);

const PackEntry* find_entry(const Pack& pack, uint64_t id);

}  // namespace rondo
