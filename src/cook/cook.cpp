// Each source's cooked files wait in the cache as a bundle, a small pack named by its hash, and the
// project's pack is all the bundles merged. Bundles are written first, then the pack, then the ledger,
// each atomically, so whenever a cook is killed the next one finds nothing that is untrue.
#include "cook/cook.h"

#include <rondo/defer.h>

#include <algorithm>
#include <set>

#include "cook/atlases.h"
#include "cook/import.h"
#include "cook/jobs.h"
#include "cook/rules.h"
#include "formats/pack.h"
#include "platform/files.h"

namespace rondo {

namespace fs = std::filesystem;

namespace {

using CookedFiles = std::map<std::string, Bytes>;

bool is_stand_in(const CookDesc& desc, const CookJob& job) {
    return desc.keep_last_good && !job.record.failure.empty() && job.record.bundle != 0;
}

// Models that share a texture each bring a copy under the same name, and the pack keeps one.
CookedFiles merge_bundles(const CookDesc& desc, const std::vector<CookJob>& jobs, Arena& arena) {
    CookedFiles files;
    for (const CookJob& job : jobs) {
        Pack bundle;
        if (!job.record.failure.empty() && !is_stand_in(desc, job)) {
            files[asset_name(job.record.path)] = write_failure_file(arena, job.record.failure.c_str());
        } else if (Error ignored; job.record.bundle && read_pack(view_of(job.bundle), "", arena, bundle, ignored)) {
            for (const PackEntry& entry : bundle.entries) files[entry.name] = entry.file;
        }
    }
    pack_atlases(desc, arena, files);
    return files;
}

bool holds(const std::string& path, Bytes content) {
    Bytes old;
    RONDO_DEFER(unmap_file(old));
    Error ignored;
    return map_file(path.c_str(), old, ignored) &&
           std::equal(old.data, old.data + old.size, content.data, content.data + content.size);
}

// Returns the stamp of the pack once it is up to date, or else 0.
uint64_t update_pack(const CookDesc& desc, const std::vector<CookJob>& jobs, CookResult& result) {
    const std::string path = desc.pack_path.string();
    WorkArena arena;
    const CookedFiles files = merge_bundles(desc, jobs, arena);
    WorkArena pack_arena(packing_room(files));
    const Bytes pack = pack_files(pack_arena, files);
    if (holds(path, pack)) return file_stamp(path.c_str());
    std::error_code ignored;
    fs::create_directories(desc.pack_path.parent_path(), ignored);
    Error error;
    result.pack_changed = write_file(path.c_str(), pack, error);
    if (!result.pack_changed) result.errors.emplace_back(error.message);
    return result.pack_changed ? file_stamp(path.c_str()) : 0;
}

void remove_files(const fs::path& folder, auto is_unwanted) {
    std::error_code problem;
    for (fs::directory_iterator entry(folder, problem), end; !problem && entry != end; entry.increment(problem)) {
        if (std::error_code ignored; is_unwanted(entry->path())) fs::remove(entry->path(), ignored);
    }
}

// Removes bundles that nothing needs, and the drafts that a killed cook left.
void sweep(const CookDesc& desc, const Ledger& ledger) {
    std::set<fs::path> needed;
    for (const SourceRecord& record : ledger.records) needed.insert(bundle_path(desc, record.bundle));
    remove_files(desc.cache_folder, [&](const fs::path& path) {
        return path.extension() == ".part" || (path.extension() == ".bundle" && !needed.contains(path));
    });
    remove_files(desc.pack_path.parent_path(), [&](const fs::path& path) {
        return path.extension() == ".part" && path.stem().stem() == desc.pack_path.filename();
    });
}

void sum_up(const CookDesc& desc, const std::vector<CookJob>& jobs, CookResult& result) {
    for (const CookJob& job : jobs) {
        const SourceRecord& record = job.record;
        const auto named = [&](const std::string& message) { return with_file_name("assets/" + record.path, message); };
        if (!job.cache_error.empty()) result.errors.push_back(job.cache_error);
        if (!record.failure.empty()) {
            ++result.failed;
            result.errors.push_back(named(record.failure));
        } else if (record.bundle != 0) {
            ++(job.stale ? result.cooked : result.unchanged);
        }
        for (const std::string& warning : job.passing_warnings.empty() ? record.warnings : job.passing_warnings)
            result.warnings.push_back(named(warning));
        for (const InputFile& input : record.inputs) {
            if (input.path == record.path) continue;
            result.referred_files.push_back((desc.assets_folder / input.path).lexically_normal());
        }
    }
}

}  // namespace

CookResult cook_project(const CookDesc& desc) {
    CookResult result;
    std::error_code problem;
    fs::create_directories(desc.cache_folder, problem);
    const int lock = lock_file((desc.cache_folder / "lock").string().c_str());
    RONDO_DEFER(unlock_file(lock));
    if (lock < 0) {
        result.errors.push_back(desc.cache_folder.string() + ": cannot write in this folder; check its permissions");
        return result;
    }

    const Ledger old = read_ledger(desc.cache_folder / "ledger");
    std::vector<CookJob> jobs = plan_jobs(desc, old, result);
    const bool up_to_date = old.pack_stamp != 0 && old.pack_stamp == file_stamp(desc.pack_path.string().c_str()) &&
                            jobs.size() == old.records.size() &&
                            std::none_of(jobs.begin(), jobs.end(), [](const CookJob& job) { return job.stale; });
    Ledger ledger = {.records = {}, .pack_stamp = old.pack_stamp};
    if (!up_to_date) {
        run_jobs(desc, jobs);
        result.cancelled = is_cancelled(desc);
        ledger.pack_stamp = result.cancelled ? 0 : update_pack(desc, jobs, result);
        // A pack with old versions in it must not pass for finished with the next cook.
        if (std::any_of(jobs.begin(), jobs.end(), [&](const CookJob& job) { return is_stand_in(desc, job); })) {
            ledger.pack_stamp = 0;
        }
    }

    for (const CookJob& job : jobs) ledger.records.push_back(job.record);
    if (Error error; ledger != old && !write_ledger(desc.cache_folder / "ledger", ledger, error)) {
        result.errors.emplace_back(error.message);
    }
    if (!up_to_date) sweep(desc, ledger);
    if (!result.cancelled) sum_up(desc, jobs, result);
    return result;
}

}  // namespace rondo
