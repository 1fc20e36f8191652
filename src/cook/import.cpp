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
    return importer.cook(import, view_of(source));
}

Buffer run_import(Import& import) {
    const Buffer source = read_source(import);
    return cook_with(choose_importer(import.path, view_of(source)), import, source);
}

// JSON may be a map, a sheet, a part of one or the game's own. Only if it is broken is there no telling.
static std::optional<Buffer> import_json(Import& import) {
    const Buffer source = read_source(import);
    if (const Importer* importer = recognise(view_of(source))) return cook_with(*importer, import, source);
    parse_json(view_of(source));
    return {};
}

// Any bytes can look like the start of some format by chance, so here only success counts.
static std::optional<Buffer> import_by_content(Import& import) {
    import.inputs = {{ import.path }};
    if (!recognise(view_of(read_start(import.assets_folder, import.inputs[0])))) return {};
    try {
        return run_import(import);
    } catch (const std::runtime_error&) {
        return {};
    }
}

std::optional<Buffer> import_if_asset(Import& import) {
    if (lower_case(import.path).ends_with(".json")) return import_json(import);
    return is_asset_name(import.path) ? run_import(import) : import_by_content(import);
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

void warn(Import& import, const char* format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const std::string warning = formatted(format, arguments);
    va_end(arguments);
    if (std::count(import.warnings.begin(), import.warnings.end(), warning) == 0) import.warnings.push_back(warning);
}

std::string referred_path(const std::string& from, std::string path) {
    std::replace(path.begin(), path.end(), '\\', '/');
    return (std::filesystem::path(from).parent_path() / path).lexically_normal().generic_string();
}

std::optional<Buffer> read_dependency(Import& import, const std::string& path) {
    Error ignored;
    return read_input(import.assets_folder, import.inputs.emplace_back(InputFile{path}), ignored);
}

}  // namespace rondo
