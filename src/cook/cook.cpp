// Each source's cooked files wait in the cache as a bundle, a small pack named by its hash, and the
// project's pack is all the bundles merged. Bundles are written first, then the pack, then the ledger,
// each atomically, so whenever a cook is killed the next one finds nothing that is untrue.
#include "cook/cook.h"

#include <rondo/defer.h>

#include <algorithm>
#include <set>
#include <thread>

#include "base/hash.h"
#include "cook/importers/table.h"
#include "cook/ledger.h"
#include "formats/pack.h"
#include "platform/files.h"

namespace rondo {

namespace fs = std::filesystem;

namespace {

// Each may hold a large image several times over.
constexpr unsigned max_workers = 8;

struct Job {
    SourceRecord record;
    ImportSettings settings;
    uint64_t recipe = 0;
    bool stale = false;
    Buffer bundle = {};
    std::string cache_error = {};
};

bool is_cancelled(const CookDesc& desc) { return desc.cancel && *desc.cancel; }

uint64_t bundle_hash(const Buffer& bundle) { return hash_bytes(bundle.data(), bundle.size()) | 1; }

fs::path bundle_path(const CookDesc& desc, uint64_t hash) {
    return desc.cache_folder / (std::to_string(hash) + ".bundle");
}

std::vector<Job> plan_jobs(const CookDesc& desc, const Ledger& ledger, std::vector<std::string>& errors) {
    std::vector<Job> jobs;
    std::map<uint64_t, std::string> taken_ids;
    auto old = ledger.records.begin();
    for (const std::string& path : list_sources(desc.assets_folder, errors)) {
        const std::string name = asset_name(path);
        if (const auto [owner, added] = taken_ids.emplace(detail::hash_name(name.c_str()), path); !added) {
            errors.push_back("assets/" + path + ": its handle would be that of " + owner->second + "; rename it");
            continue;
        }
        while (old != ledger.records.end() && old->path < path) ++old;
        const bool known = old != ledger.records.end() && old->path == path;
        Job job = {known ? *old : SourceRecord{path}, settings_for(desc.imports, name)};
        job.recipe = (importers_hash() ^ hash_settings(job.settings)) | 1;
        job.stale = job.recipe != job.record.recipe;
        for (InputFile& input : job.record.inputs) job.stale = job.stale || !is_unchanged(desc.assets_folder, input);
        jobs.push_back(std::move(job));
    }
    return jobs;
}

void recall_bundle(const CookDesc& desc, Job& job) {
    if (job.record.bundle == 0) return;
    Error ignored;
    job.bundle = read_buffer(bundle_path(desc, job.record.bundle), ignored).value_or(Buffer{});
    if (bundle_hash(job.bundle) == job.record.bundle) return;
    job.bundle.clear();
    job.record.bundle = 0;
    job.stale = true;
}

Buffer pack_files(const std::map<std::string, Bytes>& files) {
    std::vector<PackItem> items;
    size_t room = kilobyte;
    for (const auto& [name, file] : files) {
        items.push_back({name.c_str(), file});
        room += file.size + 2 * name.size() + kilobyte;
    }
    WorkArena arena(room);
    return copy_of(write_pack(arena, {items.data(), static_cast<int>(items.size())}));
}

void import_source(const CookDesc& desc, Job& job) {
    Import import = {desc.assets_folder, job.record.path, job.settings};
    job.record.recipe = job.recipe;
    job.record.failure.clear();
    try {
        const Buffer cooked = run_import(import);
        std::map<std::string, Bytes> files = {{asset_name(import.path), view_of(cooked)}};
        for (const auto& [name, file] : import.extras) files[name] = view_of(file);
        job.bundle = pack_files(files);
        job.record.bundle = bundle_hash(job.bundle);
        if (Error error;
            !write_file(bundle_path(desc, job.record.bundle).string().c_str(), view_of(job.bundle), error)) {
            job.cache_error = error.message;
        }
    } catch (const std::bad_alloc&) {
        job.record.failure = "there is not enough memory to cook it";
        job.record.recipe = 0;
    } catch (const std::exception& problem) {
        job.record.failure = problem.what();
    }
    job.record.inputs = std::move(import.inputs);
}

void run_jobs(const CookDesc& desc, std::vector<Job>& jobs) {
    std::atomic<size_t> next = 0;
    const auto work = [&] {
        for (size_t i = next++; i < jobs.size() && !is_cancelled(desc); i = next++) {
            recall_bundle(desc, jobs[i]);
            if (jobs[i].stale) import_source(desc, jobs[i]);
        }
    };
    std::vector<std::jthread> helpers;
    const size_t workers = std::min<size_t>(std::min(std::thread::hardware_concurrency(), max_workers), jobs.size());
    while (helpers.size() + 1 < workers) helpers.emplace_back(work);
    work();
}

// Models that share a texture each bring a copy under the same name, and the pack keeps one.
Buffer merge_bundles(const std::vector<Job>& jobs) {
    WorkArena arena;
    std::map<std::string, Bytes> files;
    for (const Job& job : jobs) {
        Pack bundle;
        if (Error ignored; !read_pack(view_of(job.bundle), "", arena, bundle, ignored)) {
            files[asset_name(job.record.path)] = write_failure_file(arena, job.record.failure.c_str());
        }
        for (const PackEntry& entry : bundle.entries) files[entry.name] = entry.file;
    }
    return pack_files(files);
}

bool holds(const std::string& path, const Buffer& content) {
    Bytes old;
    RONDO_DEFER(unmap_file(old));
    Error ignored;
    return map_file(path.c_str(), old, ignored) &&
           std::equal(old.data, old.data + old.size, content.begin(), content.end());
}

// Returns the stamp of the pack once it is up to date, or else 0.
uint64_t update_pack(const CookDesc& desc, const std::vector<Job>& jobs, CookResult& result) {
    const std::string path = desc.pack_path.string();
    const Buffer pack = merge_bundles(jobs);
    if (holds(path, pack)) return file_stamp(path.c_str());
    std::error_code ignored;
    fs::create_directories(desc.pack_path.parent_path(), ignored);
    Error error;
    result.pack_changed = write_file(path.c_str(), view_of(pack), error);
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

void count_jobs(const std::vector<Job>& jobs, CookResult& result) {
    for (const Job& job : jobs) {
        if (!job.cache_error.empty()) result.errors.push_back(job.cache_error);
        if (job.record.failure.empty()) {
            ++(job.stale ? result.cooked : result.unchanged);
        } else {
            ++result.failed;
            result.errors.push_back("assets/" + job.record.path + ": " + job.record.failure);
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
    std::vector<Job> jobs = plan_jobs(desc, old, result.errors);
    const bool up_to_date = old.pack_stamp != 0 && old.pack_stamp == file_stamp(desc.pack_path.string().c_str()) &&
                            jobs.size() == old.records.size() &&
                            std::none_of(jobs.begin(), jobs.end(), [](const Job& job) { return job.stale; });
    Ledger ledger = {.records = {}, .pack_stamp = old.pack_stamp};
    if (!up_to_date) {
        run_jobs(desc, jobs);
        result.cancelled = is_cancelled(desc);
        ledger.pack_stamp = result.cancelled ? 0 : update_pack(desc, jobs, result);
    }

    for (const Job& job : jobs) ledger.records.push_back(job.record);
    if (Error error; ledger != old && !write_ledger(desc.cache_folder / "ledger", ledger, error)) {
        result.errors.emplace_back(error.message);
    }
    if (!up_to_date) sweep(desc, ledger);
    if (!result.cancelled) count_jobs(jobs, result);
    return result;
}

}  // namespace rondo
