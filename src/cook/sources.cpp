#include "cook/sources.h"

#include <algorithm>

#include "base/hash.h"
#include "cook/rules.h"
#include "platform/file_names.h"
#include "platform/files.h"

namespace rondo {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

namespace {

struct Walk {
    std::vector<std::string>& errors;
    std::vector<std::string> sources = {};
    std::vector<fs::path> ancestors = {};
};

bool leads_back(const Walk& walk, const fs::directory_entry& entry) {
    std::error_code ignored;
    return entry.is_symlink(ignored) &&
           std::any_of(walk.ancestors.begin(), walk.ancestors.end(),
                       [&](const fs::path& ancestor) { return fs::equivalent(ancestor, entry.path(), ignored); });
}

void walk_folder(Walk& walk, const fs::path& folder, const std::string& prefix) {
    walk.ancestors.push_back(folder);
    std::error_code problem;
    for (fs::directory_iterator entry(folder, problem), end; !problem && entry != end; entry.increment(problem)) {
        const std::string name = entry->path().filename().string();
        std::error_code ignored;
        if (is_hidden_name(name.c_str())) continue;
        if (entry->is_directory(ignored)) {
            if (!leads_back(walk, *entry)) walk_folder(walk, entry->path(), prefix + name + "/");
        } else if (!is_leftover_name(name.c_str())) {
            walk.sources.push_back(prefix + name);
        }
    }
    if (problem && problem != std::errc::no_such_file_or_directory) {
        walk.errors.push_back("assets/" + prefix + ": cannot list it: " + problem.message());
    }
    walk.ancestors.pop_back();
}

// File times move in steps, so a file written in the current step can be written again and keep its stamp.
bool has_settled(const fs::path& path) {
    std::error_code problem;
    const fs::file_time_type written = fs::last_write_time(path, problem);
    if (problem) return false;
    const bool whole_seconds = written.time_since_epoch() % 1s == 0s;
    const auto step = whole_seconds ? 2000ms : 20ms;
    const fs::file_time_type now = fs::file_time_type::clock::now();
    return written < now - step || written > now + step;
}

// It comes before the read, so that a write during the read is noticed next time.
uint64_t trusted_stamp(const fs::path& path) { return has_settled(path) ? file_stamp(path.string().c_str()) : 0; }

}  // namespace

std::vector<std::string> list_sources(const fs::path& folder, std::vector<std::string>& errors) {
    Walk walk = {errors};
    walk_folder(walk, folder, "");
    std::sort(walk.sources.begin(), walk.sources.end());
    return walk.sources;
}

bool is_source_path(const std::string& path) {
    const fs::path steps = path;
    return std::none_of(steps.begin(), steps.end(),
                        [](const fs::path& step) { return is_hidden_name(step.c_str()); }) &&
           !is_leftover_name(path.c_str());
}

std::string find_in_any_case(const fs::path& folder, const std::string& path) {
    fs::path found;
    for (fs::path step : fs::path(path)) {
        std::error_code problem;
        if (!fs::exists(folder / found / step, problem)) {
            const std::string wanted = lower_case(step.string());
            step.clear();
            for (fs::directory_iterator entry(folder / found, problem), end; !problem && entry != end;
                 entry.increment(problem)) {
                if (lower_case(entry->path().filename().string()) == wanted) step = entry->path().filename();
            }
        }
        if (step.empty()) return "";
        found /= step;
    }
    return found.generic_string();
}

std::optional<Buffer> read_input(const fs::path& folder, InputFile& input, Error& error) {
    const fs::path path = folder / input.path;
    input.stamp = trusted_stamp(path);
    std::optional<Buffer> content = read_buffer(path, error);
    input.content = content ? hash_bytes(content->data(), content->size()) | 1 : 0;
    if (!content) input.stamp = 0;
    return content;
}

Buffer read_start(const fs::path& folder, InputFile& input) {
    Error ignored;
    input.stamp = trusted_stamp(folder / input.path);
    return read_buffer(folder / input.path, ignored, 64 * megabyte).value_or(Buffer{});
}

bool is_unchanged(const fs::path& folder, InputFile& input) {
    if (input.stamp != 0 && input.stamp == file_stamp((folder / input.path).string().c_str())) return true;
    if (input.stamp != 0 && input.content == 0) return false;
    InputFile now = {input.path};
    Error ignored;
    read_input(folder, now, ignored);
    if (now.content == input.content) input = now;
    return now.content == input.content;
}

}  // namespace rondo
