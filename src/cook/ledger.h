// What the cooker remembers between runs. Losing it costs only time.
#pragma once

#include "cook/sources.h"

namespace rondo {

struct SourceRecord {
    std::string path;     ///< From `assets/`.
    uint64_t recipe = 0;  ///< The `recipe_hash` of its last import, or 0 if it needs one whatever has changed.
    std::vector<InputFile> inputs = {};
    uint64_t bundle = 0;       ///< The hash of the small pack that its last good import made, or 0.
    std::string failure = {};  ///< Why its last import failed, if it did. With no bundle either, it is no asset.
    std::vector<std::string> warnings = {};

    bool operator==(const SourceRecord&) const = default;
};

struct Ledger {
    std::vector<SourceRecord> records;  ///< Sorted by path.
    uint64_t pack_stamp = 0;            ///< The `file_stamp` of the pack made from these records, or 0.

    bool operator==(const Ledger&) const = default;
};

/// A missing or unreadable one is empty.
Ledger read_ledger(const std::filesystem::path& path);

bool write_ledger(const std::filesystem::path& path, const Ledger& ledger, Error& error);

}  // namespace rondo
