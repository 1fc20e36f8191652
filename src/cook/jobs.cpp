#include "cook/jobs.h"

#include <rondo/defer.h>

#include <algorithm>
#include <cstring>
#include <mutex>
#include <thread>

#include "base/hash.h"
#include "cook/importers/table.h"
#include "formats/pack.h"
#include "platform/files.h"

namespace rondo {
namespace {

// Each may hold a large image several times over.
constexpr unsigned max_workers = 8;

uint64_t bundle_hash(const Buffer& bundle) { return hash_bytes(bundle.data(), bundle.size()) | 1; }

void recall_bundle(const CookDesc& desc, CookJob& job) {
    if (job.record.bundle == 0) return;
    Error ignored;
    job.bundle = read_buffer(bundle_path(desc, job.record.bundle), ignored).value_or(Buffer{});
    if (bundle_hash(job.bundle) == job.record.bundle) return;
    job.bundle.clear();
    job.record.bundle = 0;
    job.stale = true;
}

void keep_bundle(const CookDesc& desc, CookJob& job, const Import& import, const Buffer& cooked) {
    std::map<std::string, Bytes> files = {{asset_name(import.path), view_of(cooked)}};
    for (const auto& [name, file] : import.extras) files[name] = view_of(file);
    WorkArena arena(packing_room(files));
    job.bundle = copy_of(pack_files(arena, files));
    job.record.bundle = bundle_hash(job.bundle);
    job.record.warnings = import.warnings;
    if (Error error; !write_file(bundle_path(desc, job.record.bundle).string().c_str(), view_of(job.bundle), error)) {
        job.cache_error = error.message;
    }
}

void pass_over(CookJob& job) {
    job.bundle.clear();
    job.record.bundle = 0;
}

// The source is as it was, so a new warning is about a file that it refers to, which may be half written.
bool has_lost_a_part(const SourceRecord& before, const Import& import) {
    const auto is_old = [&](const std::string& warning) {
        return std::count(before.warnings.begin(), before.warnings.end(), warning) > 0;
    };
    return before.bundle != 0 && before.failure.empty() && !before.inputs.empty() && import.inputs.size() > 1 &&
           before.inputs[0].content == import.inputs[0].content &&
           !std::all_of(import.warnings.begin(), import.warnings.end(), is_old);
}

void import_source(const CookDesc& desc, CookJob& job) {
    Import import = {
        .assets_folder = desc.assets_folder, .path = job.record.path, .settings = job.settings, .rules = desc.imports};
    const SourceRecord before = job.record;
    job.record.recipe = job.recipe;
    job.record.failure.clear();
    job.record.warnings.clear();
    follow_cancel_flag(desc.cancel);
    RONDO_DEFER(follow_cancel_flag(nullptr));
    try {
        const bool has_same_settings = before.recipe == job.recipe || before.recipe == 0;
        const std::optional<Buffer> cooked = import_if_asset(import, desc.keep_last_good && before.bundle != 0);
        if (!cooked) {
            pass_over(job);
        } else if (desc.keep_last_good && has_same_settings && has_lost_a_part(before, import)) {
            job.passing_warnings = import.warnings;
            job.record.warnings = before.warnings;
            job.record.recipe = 0;
        } else {
            keep_bundle(desc, job, import, *cooked);
        }
    } catch (const ImportCancelled&) {
        job.record.recipe = 0;
    } catch (const std::bad_alloc&) {
        job.record.failure = "there is not enough memory to cook it";
        job.record.recipe = 0;
    } catch (const std::exception& problem) {
        job.record.failure = problem.what();
    }
    job.record.inputs = std::move(import.inputs);
}

void warn_of_idle_rules(const CookDesc& desc, const std::vector<std::string>& paths, CookResult& result) {
    for (const ImportRule& rule : desc.imports) {
        const auto matches = [&](const std::string& path) { return matches_pattern(rule.match, asset_name(path)); };
        if (paths.empty() || rule.settings.ignore || std::any_of(paths.begin(), paths.end(), matches)) continue;
        result.warnings.push_back(std::string("rondo.toml: match = \"") + rule.match + "\" fits no file in assets/");
    }
}

// The calling thread is one of the workers.
void for_each_in_parallel(const CookDesc& desc, const std::vector<CookJob*>& jobs, auto work_on) {
    std::atomic<size_t> next = 0;
    const auto work = [&] {
        for (size_t i = next++; i < jobs.size() && !is_cancelled(desc); i = next++) work_on(*jobs[i]);
    };
    std::vector<std::jthread> helpers;
    const size_t workers = std::min<size_t>(std::min(std::thread::hardware_concurrency(), max_workers), jobs.size());
    while (helpers.size() + 1 < workers) helpers.emplace_back(work);
    work();
}

}  // namespace

std::filesystem::path bundle_path(const CookDesc& desc, uint64_t hash) {
    return desc.cache_folder / (std::to_string(hash) + ".bundle");
}

size_t packing_room(const std::map<std::string, Bytes>& files) {
    size_t room = kilobyte;
    for (const auto& [name, file] : files) room += file.size + 2 * name.size() + kilobyte;
    return room;
}

Bytes pack_files(Arena& arena, const std::map<std::string, Bytes>& files) {
    std::vector<PackItem> items;
    items.reserve(files.size());
    for (const auto& [name, file] : files) items.push_back({name.c_str(), file});
    return write_pack(arena, {items.data(), static_cast<int>(items.size())});
}

std::vector<CookJob> plan_jobs(const CookDesc& desc, const Ledger& ledger, CookResult& result) {
    std::vector<CookJob> jobs;
    std::map<uint64_t, size_t> job_by_id;
    // A map brings its own copy of a picture that is ignored.
    uint64_t importers = importers_hash();
    for (const ImportRule& rule : desc.imports) {
        if (rule.given.ignore) importers = hash_bytes(rule.match, strlen(rule.match), importers + rule.settings.ignore);
    }
    auto old = ledger.records.begin();
    const std::vector<std::string> paths = list_sources(desc.assets_folder, result.errors);
    warn_of_idle_rules(desc, paths, result);
    for (const std::string& path : paths) {
        const std::string name = asset_name(path);
        const ImportSettings settings = settings_for(desc.imports, name);
        if (settings.ignore) continue;
        if (const auto [owner, added] = job_by_id.emplace(detail::hash_name(name.c_str()), jobs.size()); !added) {
            result.errors.push_back("assets/" + path + ": its handle would be that of " +
                                    jobs[owner->second].record.path + "; rename it");
            continue;
        }
        while (old != ledger.records.end() && old->path < path) ++old;
        const bool known = old != ledger.records.end() && old->path == path;
        CookJob job = {known ? *old : SourceRecord{path}, settings, (importers ^ hash_settings(settings)) | 1};
        job.stale = job.recipe != job.record.recipe;
        for (InputFile& input : job.record.inputs) job.stale = job.stale || !is_unchanged(desc.assets_folder, input);
        jobs.push_back(std::move(job));
    }
    return jobs;
}

void run_jobs(const CookDesc& desc, std::vector<CookJob>& jobs) {
    std::vector<CookJob*> due;
    due.reserve(jobs.size());
    for (CookJob& job : jobs) due.push_back(&job);
    for_each_in_parallel(desc, due, [&](CookJob& job) { recall_bundle(desc, job); });

    std::erase_if(due, [](const CookJob* job) { return !job->stale; });
    std::mutex telling;
    CookProgress progress = {.total = static_cast<int>(due.size())};
    for_each_in_parallel(desc, due, [&](CookJob& job) {
        import_source(desc, job);
        const std::lock_guard lock(telling);
        ++progress.done;
        if (desc.on_progress) desc.on_progress(progress);
    });
}

}  // namespace rondo
