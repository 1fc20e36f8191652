// Every type of file that Rondo imports.
#pragma once

#include "cook/import.h"

namespace rondo {

struct Importer {
    const char* kind;        ///< What it makes, as `rondo inspect` says it.
    const char* extensions;  ///< In lower case, each followed by a space.
    uint32_t version;        ///< Raise it whenever the output changes, so that old results are cooked again.
    /// Whether the content is of this type, whatever the file is called. It may be cut short or damaged.
    bool (*recognises)(Bytes source);
    Buffer (*cook)(Import& import, Bytes source);
};

/// Whether its extension says that it is meant for the game, in a format that Rondo may or may not read.
bool is_asset_name(std::string_view path);

/// Null if the content is of no type that Rondo reads.
const Importer* recognise(Bytes source);

/// Whether it starts with a mark that other data does not have by chance.
bool has_signature(Bytes source);

/// By content, and failing that by extension. It refuses a file that has none.
const Importer& choose_importer(std::string_view path, Bytes source);

/// The same, but a picture whose settings give a cell size is a sprite sheet.
const Importer& choose_importer(const Import& import, Bytes source);

/// Changes when any importer does.
uint64_t importers_hash();

}  // namespace rondo
