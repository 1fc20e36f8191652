#include "cook/import.h"

#include <algorithm>
#include <stdexcept>

#include "cook/importers/table.h"

namespace rondo {

Buffer run_import(Import& import) {
    Error error;
    const std::optional<Buffer> content =
        read_input(import.assets_folder, import.inputs.emplace_back(InputFile{import.path}), error);
    if (!content) refuse("cannot read it: %s", error.message);
    const Bytes source = view_of(*content);
    const Importer& importer = choose_importer(import.path, source);
    import.facts = {{ "kind", importer.kind }};
    return importer.cook(import, source);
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
