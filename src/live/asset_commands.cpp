#include "live/asset_commands.h"

#include <rondo/log.h>

#include "cook/inspect.h"

namespace rondo {
namespace {

void write_text(Stream stream, const std::string& text) { write_stream(stream, text.data(), text.size()); }

CookResult cook_and_tell(const Project& project) {
    ProgressLine line;
    CookDesc desc = describe_cook(project);
    desc.on_progress = [&](CookProgress progress) { show_progress(line, progress); };
    CookResult result = cook_project(desc);
    for (const std::string& message : result.warnings) log_warning("%s", message.c_str());
    for (const std::string& message : result.errors) log_error("%s", message.c_str());
    return result;
}

/// The `assets/` of the project that holds the file, or else an empty path.
fs::path find_assets_folder(const fs::path& file) {
    for (fs::path folder = file.parent_path(); folder.has_relative_path(); folder = folder.parent_path()) {
        std::error_code ignored;
        if (folder.filename() == "assets" && fs::exists(folder.parent_path() / "rondo.toml", ignored)) return folder;
    }
    return {};
}

}  // namespace

bool cook_assets(const Project& project) {
    const CookResult result = cook_and_tell(project);
    log_info("%d cooked, %d unchanged, %d failed", result.cooked, result.unchanged, result.failed);
    return result.errors.empty();
}

bool cook_quietly(const Project& project) { return cook_and_tell(project).errors.empty(); }

bool inspect_asset(const fs::path& file, bool as_json) {
    const fs::path whole_path = fs::absolute(file).lexically_normal();
    const fs::path assets_folder = find_assets_folder(whole_path);
    Project project;
    Inspection inspection;
    Error error;
    const bool inspected = assets_folder.empty()
                               ? inspect_file(file, whole_path.parent_path(), {}, inspection, error)
                               : open_project(project, assets_folder.parent_path(), error) &&
                                     inspect_file(file, assets_folder, project.settings.imports, inspection, error);
    if (!inspected) {
        log_error("%s", error.message);
        return false;
    }
    for (const std::string& warning : inspection.warnings) log_warning("%s: %s", file.c_str(), warning.c_str());
    write_text(Stream::Output, as_json ? facts_as_json(inspection.facts) : facts_as_text(inspection.facts));
    return true;
}

// A terminal gets one line that is written over, and a log a line now and then.
void show_progress(ProgressLine& line, CookProgress progress) {
    if (progress.done == progress.total) {
        if (line.is_on_screen) write_text(Stream::Errors, "\033[K");
        return;
    }
    if (now_ns() < line.next_ns) return;
    line.is_on_screen = is_terminal(Stream::Errors);
    line.next_ns = now_ns() + (line.is_on_screen ? 50 : 2000) * ns_per_ms;
    write_text(Stream::Errors, "Cooking assets: " + std::to_string(progress.done) + " of " +
                                   std::to_string(progress.total) + (line.is_on_screen ? "\r" : "\n"));
}

}  // namespace rondo
