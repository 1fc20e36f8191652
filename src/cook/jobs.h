// The work of one cook: a job for each file under `assets/`.
#pragma once

#include <map>

#include "cook/cook.h"
#include "cook/ledger.h"

namespace rondo {

struct CookJob {
    SourceRecord record;
    ImportSettings settings;
    uint64_t recipe = 0;
    bool stale = false;
    Buffer bundle = {};  ///< What its last good import made, once `run_jobs` has been.
    std::string cache_error = {};
    std::vector<std::string> passing_warnings = {};  ///< Of an import whose result was not kept.
};

/// Sorted by path. Files that cannot have a job add to the errors.
std::vector<CookJob> plan_jobs(const CookDesc& desc, const Ledger& ledger, CookResult& result);

/// Imports the stale files and reads the bundles of the rest, on several threads.
void run_jobs(const CookDesc& desc, std::vector<CookJob>& jobs);

std::filesystem::path bundle_path(const CookDesc& desc, uint64_t hash);

/// A pack of these cooked files by name, in `arena`.
Bytes pack_files(Arena& arena, const std::map<std::string, Bytes>& files);

/// Enough arena for that.
size_t packing_room(const std::map<std::string, Bytes>& files);

inline bool is_cancelled(const CookDesc& desc) { return desc.cancel && *desc.cancel; }

}  // namespace rondo
