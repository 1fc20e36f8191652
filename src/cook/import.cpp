#include "cook/import.h"

#include <algorithm>
#include <stdexcept>

#include "cook/importers/table.h"
#include "cook/json.h"

namespace rondo {

static Buffer read_source(Import& import) {
    Error error;
    import.inputs = {{ import.path }};
    std::optional<Buffer> content = read_input(import.assets_folder, import.inputs[0], error);
    if (!content) refuse("cannot read it: %s", error.message);
    if (content->empty()) refuse("the file is empty; save it again");
    if (text_of(view_of(*content)).starts_with("version https://git-lfs")) {
        refuse("it is a Git LFS pointer; fetch it with git lfs pull");
    }
    return std::move(*content);
}

static Buffer cook_with(const Importer& importer, Import& import, const Buffer& source) {
    import.facts = {{ "kind", importer.kind }};
    try {
        Buffer cooked = importer.cook(import, view_of(source));
        if (!import.near_miss.empty() && !import.warnings.empty()) import.warnings.back() += import.near_miss;
        return cooked;
    } catch (const std::runtime_error& problem) {
        throw std::runtime_error(problem.what() + import.near_miss);
    }
}

Buffer run_import(Import& import) {
    const Buffer source = read_source(import);
    return cook_with(choose_importer(import, view_of(source)), import, source);
}

// JSON may be a map, a sheet, a part of one or the game's own. Only if it is broken is there no telling.
static std::optional<Buffer> import_json(Import& import) {
    const Buffer source = read_source(import);
    if (const Importer* importer = recognise(view_of(source))) return cook_with(*importer, import, source);
    parse_json(view_of(source));
    return {};
}

// Some formats are so loose that a model's buffer can look like one by chance. For those only success counts.
static std::optional<Buffer> import_by_content(Import& import) {
    import.inputs = {{ import.path }};
    const Buffer start = read_start(import.assets_folder, import.inputs[0]);
    if (!recognise(view_of(start))) return {};
    try {
        return run_import(import);
    } catch (const std::runtime_error&) {
        if (has_signature(view_of(start))) throw;
        return {};
    }
}

std::optional<Buffer> import_if_asset(Import& import, bool was_asset) {
    if (lower_case(import.path).ends_with(".json")) return import_json(import);
    return was_asset || is_asset_name(import.path) ? run_import(import) : import_by_content(import);
}

bool is_cooked_itself(const Import& import, const std::string& path) {
    const ImportSettings settings = settings_for(import.rules, asset_name(path));
    return is_source_path(path) && is_asset_name(path) && !settings.ignore && settings.sheet.cell_width == 0;
}

static thread_local const std::atomic<bool>* cancel_flag = nullptr;

void follow_cancel_flag(const std::atomic<bool>* cancel) { cancel_flag = cancel; }

void stop_if_cancelled() {
    if (cancel_flag && *cancel_flag) throw ImportCancelled{};
}

static std::string formatted(const char* format, va_list arguments) {
    Error text;
    vsnprintf(text.message, sizeof text.message, format, arguments);
    return text.message;
}

void refuse(const char* format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const std::string cause = formatted(format, arguments);
    va_end(arguments);
    throw std::runtime_error(cause);
}

std::string with_file_name(const std::string& file, const std::string& cause) {
    const size_t digits = cause.find_first_not_of("0123456789");
    return file + (digits > 0 && digits != cause.npos && cause[digits] == ':' ? ":" : ": ") + cause;
}

void warn(Import& import, const char* format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const std::string warning = formatted(format, arguments);
    va_end(arguments);
    if (std::count(import.warnings.begin(), import.warnings.end(), warning) == 0) import.warnings.push_back(warning);
}

std::string referred_path(const std::string& from, std::string path) {
    std::replace(path.begin(), path.end(), '\\', '/');
    // Some exporters write where the file was on the artist's machine, and the best guess is beside this one.
    if (path.starts_with('/') || (path.size() > 1 && path[1] == ':')) path.erase(0, path.rfind('/') + 1);
    return (std::filesystem::path(from).parent_path() / path).lexically_normal().generic_string();
}

std::optional<Buffer> read_dependency(Import& import, const std::string& path) {
    Error ignored;
    std::optional<Buffer> content =
        read_input(import.assets_folder, import.inputs.emplace_back(InputFile{path}), ignored);
    if (const std::string other = content ? "" : find_in_any_case(import.assets_folder, path);
        !other.empty() && other != path) {
        import.near_miss += " (for \"" + path + "\", did you mean \"" + other + "\"?)";
    }
    return content;
}

}  // namespace rondo
