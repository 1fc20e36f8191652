#include "compile/debug_info/globals.h"

#include <fstream>

#include "compile/debug_info/names.h"

namespace rondo {

bool has_static_storage(const DwarfEntry& variable) {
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

/// Compilers leave `mutable` out of the debug information, so this reads the member's line.
static bool is_mutable(const DwarfEntry& member, const std::filesystem::path& source) {
    std::ifstream file(source);
    std::string line;
    for (uint64_t left = number_of(member, DW_AT_decl_line).value_or(0); left > 0; --left) std::getline(file, line);

    bool follows_keyword = false;
    std::string word;
    for (const char character : line.substr(0, line.find("//")) + ";") {
        if (std::isalnum(static_cast<unsigned char>(character)) || character == '_') {
            word += character;
            continue;
        }
        if (follows_keyword && word == name_of(member)) return true;
        follows_keyword = (follows_keyword || word == "mutable") && character != ';';
        word.clear();
    }
    return false;
}

/// The standard library's own pointers are left alone: nothing can be written through a const `std::string`.
static DwarfEntry target_of(const DwarfEntry& type) {
    if (type.tag == DW_TAG_pointer_type || type.tag == DW_TAG_reference_type ||
        type.tag == DW_TAG_rvalue_reference_type) {
        return type_of(type);
    }
    const std::string name = type_name(type);
    for (const char* start : {"std::unique_ptr<", "std::shared_ptr<", "std::span<", "rondo::Span<"}) {
        if (name.starts_with(start)) return type_of(find_child(type, DW_TAG_template_type_parameter));
    }
    return {};
}

/// Looks for what `const` does not reach.
static const char* find_loophole(const DwarfEntry& declared, const SourceFinder& source_of) {
    const DwarfEntry type = underlying_type(declared);
    if (type.tag == DW_TAG_array_type) return find_loophole(type_of(type), source_of);
    if (type_name(type).starts_with("std::array<")) {
        return find_loophole(type_of(find_child(type, DW_TAG_template_type_parameter)), source_of);
    }
    if (const DwarfEntry target = target_of(type);
        underlying_type(target).tag != DW_TAG_subroutine_type && is_writable(target)) {
        return "leads to writable memory outside the state, which a reload and rewind miss; move that into the game's "
               "struct or an ArenaBlock, or make it const";
    }
    for (const DwarfEntry& child : children_of(type)) {
        if (is_stored_member(child)) {
            const std::filesystem::path source = source_of(child);
            if (source.empty()) continue;
            if (is_mutable(child, source)) {
                return "has a mutable member, which a reload resets and rewind misses; move it into the game's struct";
            }
        } else if (child.tag != DW_TAG_inheritance) {
            continue;
        }
        if (const char* complaint = find_loophole(type_of(child), source_of)) return complaint;
    }
    return nullptr;
}

const char* find_complaint(const DwarfEntry& type, const SourceFinder& source_of) {
    if (!is_writable(type)) return find_loophole(type, source_of);
    return "is a writable global or static, which a reload resets and rewind misses; move it into the game's struct, "
           "or "
           "make it const";
}

}  // namespace rondo
