#include "compile/debug_info/names.h"

namespace rondo {

static bool is_alias(const DwarfEntry& type) {
    return type.tag == DW_TAG_typedef || type.tag == DW_TAG_const_type || type.tag == DW_TAG_volatile_type ||
           type.tag == DW_TAG_restrict_type || type.tag == DW_TAG_atomic_type;
}

DwarfEntry underlying_type(DwarfEntry type) {
    while (is_alias(type)) type = type_of(type);
    return type;
}

bool is_const_type(DwarfEntry type) {
    while (type.tag != DW_TAG_const_type && (is_alias(type) || type.tag == DW_TAG_array_type)) type = type_of(type);
    return type.tag == DW_TAG_const_type;
}

bool is_scope(const DwarfEntry& entry) {
    return entry.tag == DW_TAG_namespace || entry.tag == DW_TAG_subprogram || entry.tag == DW_TAG_lexical_block ||
           entry.tag == DW_TAG_structure_type || entry.tag == DW_TAG_class_type || entry.tag == DW_TAG_union_type;
}

bool is_stored_member(const DwarfEntry& entry) {
    return entry.tag == DW_TAG_member && !has_attribute(entry, DW_AT_declaration);
}

DwarfEntry declaration_of(DwarfEntry entry) {
    while (true) {
        DwarfEntry earlier = linked_entry(entry, DW_AT_abstract_origin);
        if (!earlier) earlier = linked_entry(entry, DW_AT_specification);
        if (!earlier) return entry;
        entry = earlier;
    }
}

std::vector<uint64_t> array_lengths(const DwarfEntry& array) {
    std::vector<uint64_t> lengths;
    for (const DwarfEntry& range : children_of(array)) {
        const std::optional<uint64_t> last = number_of(range, DW_AT_upper_bound);
        lengths.push_back(last ? *last + 1 : number_of(range, DW_AT_count).value_or(0));
    }
    return lengths;
}

std::string array_name(std::string element, uint64_t length) {
    // Two of `int[3]` are an `int[2][3]`.
    size_t place = element.size();
    while (place > 0 && element[place - 1] == ']') place = element.rfind('[', place - 1);
    return element.insert(place, "[" + std::to_string(length) + "]");
}

/// g++ says `long unsigned int` where clang says `unsigned long`.
static std::string base_type_name(std::string_view name) {
    const auto has = [&](const char* word) { return name.find(word) != std::string_view::npos; };
    if (has("double")) return std::string(name);
    const std::string sign = has("unsigned") ? "unsigned " : "";
    for (const char* width : {"long long", "long", "short", "__int128"}) {
        if (has(width)) return sign + width;
    }
    return std::string(name);
}

static void append_arguments(const DwarfEntry& entry, std::string& list) {
    for (const DwarfEntry& child : children_of(entry)) {
        std::string argument;
        if (child.tag == DW_TAG_GNU_template_parameter_pack) append_arguments(child, list);
        if (child.tag == DW_TAG_template_type_parameter) argument = type_name(type_of(child));
        if (child.tag == DW_TAG_template_value_parameter) {
            const std::optional<uint64_t> value = number_of(child, DW_AT_const_value);
            argument = value ? std::to_string(static_cast<int64_t>(*value)) : "?";
        }
        if (!argument.empty()) list += (list.empty() ? "" : ", ") + argument;
    }
}

static std::string scope_prefix(const DwarfEntry& declaration) {
    const DwarfEntry scope = parent_of(declaration);
    switch (scope.tag) {
        case DW_TAG_namespace: {
            // DWARF 4 cannot say that a namespace is inline, but the standard libraries' all start like this.
            const std::string_view name = name_of(scope);
            const bool is_hidden = name.empty() || name.starts_with("__") || name == "_V2";
            return is_hidden ? scope_prefix(scope) : scope_prefix(scope) + std::string(name) + "::";
        }
        case DW_TAG_structure_type:
        case DW_TAG_class_type:
        case DW_TAG_union_type: return type_name(scope) + "::";
        // Compilers disagree about where the types that are local to a function belong.
        default: return "";
    }
}

/// A template that a unit only declares has no entries for its arguments, just the compiler's spelling.
static std::string respell(std::string name) {
    static constexpr std::pair<std::string_view, std::string_view> spellings[] = {
        {"long long unsigned int", "unsigned long long"},
        {"long unsigned int", "unsigned long"},
        {"short unsigned int", "unsigned short"},
        {"long int", "long"},
        {"short int", "short"},
        {"(anonymous namespace)::", ""},
        {" >", ">"},
        {" *", "*"},
        {" [", "["}};
    for (const auto& [theirs, ours] : spellings) {
        for (size_t at = 0; (at = name.find(theirs, at)) != std::string::npos;) name.replace(at, theirs.size(), ours);
    }
    return name;
}

/// For `typedef struct { ... } Enemy;`
static std::string_view borrowed_name(const DwarfEntry& unnamed) {
    for (const DwarfEntry& sibling : children_of(parent_of(unnamed))) {
        if (sibling.tag == DW_TAG_typedef && type_of(sibling).offset == unnamed.offset) return name_of(sibling);
    }
    return "(unnamed)";
}

static std::string record_name(const DwarfEntry& type) {
    const DwarfEntry declaration = declaration_of(type);
    std::string name(name_of(declaration));
    if (name.empty()) name = borrowed_name(type);
    if (const size_t bracket = name.find('<'); bracket != std::string::npos) {
        std::string arguments;
        append_arguments(type, arguments);
        name = arguments.empty() ? respell(name) : name.substr(0, bracket) + "<" + arguments + ">";
    }
    return scope_prefix(declaration) + name;
}

static std::string function_type_name(const DwarfEntry& type) {
    std::string parameters;
    for (const DwarfEntry& parameter : children_of(type)) {
        if (parameter.tag != DW_TAG_formal_parameter) continue;
        parameters += (parameters.empty() ? "" : ", ") + type_name(type_of(parameter));
    }
    return type_name(type_of(type)) + "(" + parameters + ")";
}

std::string type_name(const DwarfEntry& type) {
    if (!type) return "void";
    switch (type.tag) {
        case DW_TAG_base_type:
        case DW_TAG_unspecified_type: return base_type_name(name_of(type));
        case DW_TAG_pointer_type:
            return (is_const_type(type_of(type)) ? "const " : "") + type_name(type_of(type)) + "*";
        case DW_TAG_reference_type:
        case DW_TAG_rvalue_reference_type: return type_name(type_of(type)) + "&";
        case DW_TAG_ptr_to_member_type:
            return type_name(type_of(type)) + " " + type_name(linked_entry(type, DW_AT_containing_type)) + "::*";
        case DW_TAG_subroutine_type: return function_type_name(type);
        case DW_TAG_array_type: {
            std::string name = type_name(type_of(type));
            const std::vector<uint64_t> lengths = array_lengths(type);
            for (auto length = lengths.rbegin(); length != lengths.rend(); ++length) name = array_name(name, *length);
            return name;
        }
        default: return is_alias(type) ? type_name(type_of(type)) : record_name(type);
    }
}

std::string qualified_name(const DwarfEntry& entry) {
    const DwarfEntry declaration = declaration_of(entry);
    const std::string prefix = scope_prefix(declaration);
    const std::string name(name_of(declaration));
    if (name.starts_with("operator()") && (prefix.empty() || prefix.ends_with("(unnamed)::"))) return "a lambda";
    return prefix + name;
}

}  // namespace rondo
