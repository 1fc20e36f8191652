// Warnings about what compiles and runs, but would not survive a reload, a rewind or a replay.
#include <algorithm>
#include <filesystem>
#include <map>
#include <set>

#include "compile/debug_info/calls.h"
#include "compile/debug_info/names.h"
#include "compile/debug_info/source_map.h"
#include "compile/debug_info/unsafe_calls.h"
#include "layout/field_path.h"

namespace rondo {
namespace {

struct Findings {
    std::filesystem::path project_folder;
    std::set<std::tuple<std::string, int, std::string>> in_code = {};  ///< File, line and warning.
    std::vector<std::string> in_state = {};
    std::set<const Type*> checked_blocks = {};
};

}  // namespace

/// The path from the project's folder, or empty if the file is not the game's own.
static std::string own_file(const Findings& findings, const std::string& file) {
    if (file.empty() || ("/" + file).find("/include/rondo/") != std::string::npos) return "";
    const std::filesystem::path path = file;
    const std::string inside = path.is_relative() ? file : path.lexically_relative(findings.project_folder).string();
    return inside.starts_with("..") || inside.starts_with("<") ? "" : inside;
}

static void check_state(Findings& findings, const Type& type, const FieldPath& path) {
    if (type.kind == TypeKind::FunctionPointer) {
        findings.in_state.push_back(std::string(spell_path(path).text) +
                                    ": a function pointer in the state points into old code after a reload; store an "
                                    "enum and switch on it");
    } else if (type.kind == TypeKind::Pointer) {
        findings.in_state.push_back(std::string(spell_path(path).text) +
                                    ": a pointer in the state dangles when the state migrates or is replayed; store an "
                                    "index, a Handle or an ArenaBlock");
    } else if (type.reference == Reference::Block) {
        if (type.target && findings.checked_blocks.insert(type.target).second)
            check_state(findings, *type.target, {&path});
    } else if (type.element) {
        check_state(findings, *type.element, {&path});
    }
    for (const Field& field : type.fields) check_state(findings, *field.type, {&path, field.name});
}

/// Whether the variable lives at one address for the whole run, or for the whole of a thread.
static bool has_static_storage(const DwarfEntry& variable) {
    const std::string_view location = expression_of(variable, DW_AT_location);
    const size_t operand_end = 1 + address_size(variable);
    if (location.size() < operand_end) return false;
    const auto operation = [&](size_t index) { return static_cast<uint8_t>(location[index]); };
    const uint8_t next = location.size() > operand_end ? operation(operand_end) : DW_OP_piece;
    if (operation(0) == DW_OP_const8u) return next == DW_OP_GNU_push_tls_address || next == DW_OP_form_tls_address;
    // An optimiser may split a global into pieces, or shrink it. Anything else after an address makes
    // it the value of a local pointer.
    return operation(0) == DW_OP_addr && (next == DW_OP_piece || next == DW_OP_deref_size);
}

/// A definition leaves out what its declaration has said already.
static DwarfEntry holder_of(const DwarfEntry& variable, int attribute) {
    return has_attribute(variable, attribute) ? variable : declaration_of(variable);
}

/// People leave the second `const` out of `const char* const names[]`, and never write to the table.
static bool is_table_of_names(const DwarfEntry& type) {
    return underlying_type(type).tag == DW_TAG_array_type && type_name(type).starts_with("const char*[");
}

static bool is_writable(const DwarfEntry& type) {
    const DwarfEntry underlying = underlying_type(type);
    if (!underlying || is_const_type(type) || is_table_of_names(type)) return false;
    if (underlying.tag == DW_TAG_reference_type || underlying.tag == DW_TAG_rvalue_reference_type) return false;
    // A lambda that captures nothing has nothing to write to.
    const bool is_class = underlying.tag == DW_TAG_structure_type || underlying.tag == DW_TAG_class_type;
    return !is_class || number_of(underlying, DW_AT_byte_size) != 1 || find_child(underlying, DW_TAG_member) ||
           find_child(underlying, DW_TAG_inheritance);
}

static void check_variable(Findings& findings, const DwarfEntry& variable) {
    if (!has_static_storage(variable) || has_attribute(variable, DW_AT_artificial)) return;
    const std::string file = own_file(findings, file_of(holder_of(variable, DW_AT_decl_file), DW_AT_decl_file));
    if (file.empty() || name_of(declaration_of(variable)).empty()) return;
    if (!is_writable(type_of(holder_of(variable, DW_AT_type)))) return;
    const uint64_t line = number_of(holder_of(variable, DW_AT_decl_line), DW_AT_decl_line).value_or(0);
    findings.in_code.insert({file, line,
                             qualified_name(variable) +
                                 " is a writable global or static, which a reload resets and "
                                 "rewind misses; move it into the game's struct, or make it const"});
}

static void check_variables(Findings& findings, const DwarfEntry& scope) {
    for (const DwarfEntry& entry : children_of(scope)) {
        if (entry.tag == DW_TAG_variable) check_variable(findings, entry);
        const bool is_standard = entry.tag == DW_TAG_namespace && name_of(entry) == "std";
        if (is_scope(entry) && !is_standard) check_variables(findings, entry);
    }
}

/// Reports the innermost line of the game's own that makes the call. Without one it returns false, and
/// `through` becomes the function that the call is in.
static bool report_call(Findings& findings, SourceMap& map, const Call& call, const UnsafeCall& unsafe,
                        std::string& through) {
    for (const SourceFrame& frame : frames_at(map, call.address)) {
        const std::string file = own_file(findings, frame.file);
        if (file.empty()) {
            through = frame.function.substr(0, frame.function.find('<'));
            continue;
        }
        const bool is_plain = through.empty() || through.starts_with(unsafe.name);
        const std::string called = is_plain ? unsafe.name : unsafe.name + " (through " + through + ")";
        findings.in_code.insert({file, frame.line, called + " " + unsafe.advice});
        return true;
    }
    return false;
}

/// A call in a library's header is blamed on whatever calls that function, and so on up to the game.
static void check_calls(Findings& findings, SourceMap& map, const std::vector<Call>& calls) {
    struct Suspect {
        const Call* call;
        UnsafeCall unsafe;
        std::string through;
    };
    std::vector<Suspect> suspects;
    std::multimap<uint64_t, const Call*> by_callee;
    for (const Call& call : calls) {
        if (call.callee) {
            by_callee.insert({call.callee, &call});
        } else if (const std::optional<UnsafeCall> unsafe = find_unsafe_call(call.symbol)) {
            suspects.push_back({&call, *unsafe, ""});
        }
    }
    std::set<std::pair<uint64_t, std::string>> followed;
    while (!suspects.empty()) {
        Suspect suspect = suspects.back();
        suspects.pop_back();
        if (report_call(findings, map, *suspect.call, suspect.unsafe, suspect.through)) continue;
        if (!followed.insert({suspect.call->caller, suspect.unsafe.name}).second) continue;
        const auto [first, last] = by_callee.equal_range(suspect.call->caller);
        for (auto caller = first; caller != last; ++caller) {
            suspects.push_back({caller->second, suspect.unsafe, suspect.through});
        }
    }
}

std::vector<std::string> check_library(const char* library_path, const std::vector<std::string>& object_paths,
                                       const Layout& layout, uint64_t state_key, const char* project_folder) {
    std::error_code ignored;
    Findings findings = {std::filesystem::weakly_canonical(project_folder, ignored)};
    if (const Type* state = find_type(layout, state_key)) check_state(findings, *state, {.name = state->name});

    DwarfFile file;
    if (Error error; !open_dwarf(file, library_path, error)) return {error.message};
    for (const DwarfEntry& unit : file.units) check_variables(findings, unit);
    SourceMap map = {file};
    check_calls(findings, map, find_calls(library_path, object_paths));

    std::vector<std::string> warnings = findings.in_state;
    for (const auto& [path, line, warning] : findings.in_code) {
        warnings.push_back(std::string(path).append(":").append(std::to_string(line)).append(": ").append(warning));
    }
    return warnings;
}

}  // namespace rondo
