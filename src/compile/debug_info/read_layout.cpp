// From debug information to layout tables. This is on the path from a save to the first tick, so it
// reads only what the tags reach.
#include <algorithm>
#include <map>

#include "base/hash.h"
#include "compile/debug_info/debug_info.h"
#include "compile/debug_info/names.h"
#include "compile/debug_info/standard_types.h"
#include "layout/value.h"

namespace rondo {
namespace {

struct Link {
    Type* reference;
    DwarfEntry target;
};

struct LayoutReader {
    Arena& arena;
    std::vector<Type*> types = {};
    std::map<uint64_t, Type*> keys = {};
    std::unordered_map<uint64_t, Type*> by_entry = {};
    std::map<std::pair<std::string, uint64_t>, Type*> by_identity = {};  ///< Each unit describes a type again.
    std::vector<Link> links = {};  ///< Followed last, since a type may hold a handle to its own kind.
    std::string unreadable = {};   ///< Something in the state that no table can describe.
};

}  // namespace

std::vector<std::string> debug_info_flags(bool clang) {
    // A section for each function makes every call a relocation, which is how `check_library` finds them.
    std::vector<std::string> flags = {"-gdwarf-4", "-ffunction-sections"};
    if (clang) flags.emplace_back("-fstandalone-debug");
    return flags;
}

static Type* read_type(LayoutReader& reader, const DwarfEntry& entry);

template <class T>
static Span<const T> push_copy(Arena& arena, const std::vector<T>& items) {
    const Span<T> copy = push_array<T>(arena, static_cast<int>(items.size()));
    std::ranges::copy(items, copy.begin());
    return copy;
}

static Type* add_type(LayoutReader& reader, const std::string& name, Type type) {
    type.name = push_text(reader.arena, name.c_str());
    type.traits = find_traits(type, reader.arena);
    Type*& known = reader.by_identity[{name, type.traits.fingerprint}];
    if (!known) reader.types.push_back(known = &(push<Type>(reader.arena) = type));
    return known;
}

static void read_number_type(const DwarfEntry& entry, const std::string& name, Type& type) {
    const uint64_t encoding = number_of(entry, DW_AT_encoding).value_or(0);
    if (encoding == DW_ATE_float) {
        if (name == "float" || name == "double" || name == "long double") type.kind = TypeKind::Float;
    } else if (encoding != DW_ATE_complex_float && type.size <= 8) {
        const bool is_char = name == "char" || name == "char8_t";
        type.kind = encoding == DW_ATE_boolean ? TypeKind::Bool : is_char ? TypeKind::Char : TypeKind::Integer;
        type.is_signed = encoding == DW_ATE_signed || encoding == DW_ATE_signed_char;
        // `long` is narrower on Windows and the web, and so, on the web, are `size_t` and its kin.
        type.is_widened = type.size < 8 && (name == "long" || name == "unsigned long" || name == "wchar_t");
    }
}

static void read_enum(LayoutReader& reader, const DwarfEntry& entry, Type& type) {
    if (type.size > 8) return;
    const DwarfEntry base = type_of(entry);
    type = base ? *read_type(reader, base) : Type{.size = type.size, .is_signed = true};
    type.kind = TypeKind::Enum;
    type.key = 0;
    std::vector<Enumerator> enumerators;
    for (const DwarfEntry& child : children_of(entry)) {
        enumerators.push_back({push_text(reader.arena, std::string(name_of(child)).c_str()),
                               number_of(child, DW_AT_const_value).value_or(0)});
    }
    type.enumerators = push_copy(reader.arena, enumerators);
}

static TypeKind pointer_kind(const DwarfEntry& pointer) {
    const DwarfEntry target = underlying_type(type_of(pointer));
    if (target.tag == DW_TAG_subroutine_type) return TypeKind::FunctionPointer;
    if (pointer.tag == DW_TAG_ptr_to_member_type) return TypeKind::Opaque;
    const bool is_text = pointer.tag == DW_TAG_pointer_type && is_const_type(type_of(pointer)) &&
                         (name_of(target) == "char" || name_of(target) == "char8_t");
    return is_text ? TypeKind::Text : TypeKind::Pointer;
}

static Type* read_array(LayoutReader& reader, const DwarfEntry& entry) {
    Type* type = read_type(reader, type_of(entry));
    const std::vector<uint64_t> lengths = array_lengths(entry);
    for (auto length = lengths.rbegin(); length != lengths.rend(); ++length) {
        type = add_type(reader, array_name(type->name, *length),
                        {.kind = TypeKind::PlainArray,
                         .size = *length * type->size,
                         .element = type,
                         .capacity = static_cast<int>(*length)});
    }
    return type;
}

static Field read_field(LayoutReader& reader, const DwarfEntry& member) {
    Field field = {push_text(reader.arena, std::string(name_of(member)).c_str()), read_type(reader, type_of(member)),
                   number_of(member, DW_AT_data_member_location).value_or(0)};
    const std::optional<uint64_t> width = number_of(member, DW_AT_bit_size);
    if (!width) return field;

    uint64_t first = number_of(member, DW_AT_data_bit_offset).value_or(field.offset * 8);
    if (const std::optional<uint64_t> from_top = number_of(member, DW_AT_bit_offset)) {
        first += number_of(member, DW_AT_byte_size).value_or(field.type->size) * 8 - *from_top - *width;
    }
    if (!is_whole_number(field.type->kind)) reader.unreadable = "a bit-field of " + std::string(field.type->name);
    field.offset = first / 8;
    field.first_bit = first % 8;
    field.bit_count = std::min<uint64_t>(*width, field.type->size * 8);
    // clang describes one that fills its type as an ordinary field.
    if (field.first_bit == 0 && field.bit_count == field.type->size * 8) field.bit_count = 0;
    return field;
}

static std::vector<Field> read_fields(LayoutReader& reader, const DwarfEntry& entry) {
    std::vector<Field> fields;
    std::vector<const Type*> bases;  // For each field, the base class that it came from, if any.
    for (const DwarfEntry& child : children_of(entry)) {
        const bool is_base = child.tag == DW_TAG_inheritance;
        if (!is_base && !is_stored_member(child)) continue;
        Field field = read_field(reader, child);
        const bool is_anonymous = !field.name[0];
        if (is_anonymous && field.type->kind == TypeKind::Struct && entry.tag != DW_TAG_union_type) {
            for (Field inner : field.type->fields) {
                inner.offset += field.offset;
                fields.push_back(inner);
            }
        } else if (!is_anonymous || !field.bit_count) {
            // A base class that is a container has no fields to inherit, so it becomes one.
            if (is_base) field.name = "(base)";
            fields.push_back(field);
        }
        bases.resize(fields.size(), is_base ? field.type : nullptr);
    }
    // A name that is hidden or ambiguous is qualified, as it would have to be in C++.
    const std::vector<Field> plain = fields;
    for (size_t i = 0; i < fields.size(); ++i) {
        const auto is_namesake = [&](const Field& other) { return strcmp(other.name, plain[i].name) == 0; };
        if (!bases[i] || !plain[i].name[0] || std::ranges::count_if(plain, is_namesake) == 1) continue;
        fields[i].name = push_text(reader.arena, (std::string(bases[i]->name) + "::" + plain[i].name).c_str());
    }
    return fields;
}

/// The elements are the last member, which `Array` and `Pool` wrap in a union to leave them uninitialised.
static void read_sequence(LayoutReader& reader, const DwarfEntry& entry, TypeKind kind, Type& type) {
    DwarfEntry last;
    for (const DwarfEntry& child : children_of(entry)) {
        if (is_stored_member(child)) last = child;
    }
    DwarfEntry items = underlying_type(type_of(last));
    if (items.tag == DW_TAG_union_type) items = underlying_type(type_of(find_child(items, DW_TAG_member)));
    if (items.tag != DW_TAG_array_type) return;
    const Type& array = *read_type(reader, items);
    type.kind = kind;
    type.element = array.element;
    type.capacity = array.capacity - (kind == TypeKind::String);
    type.items_offset = number_of(last, DW_AT_data_member_location).value_or(0);
}

/// An alternative is called after its type, without the scope: `Walking`, or `int_2` for a second `int`.
static std::string alternative_name(const std::vector<Field>& earlier, const std::string& type) {
    const size_t scope_end = type.rfind("::", type.find('<'));
    const std::string plain = scope_end == std::string::npos ? type : type.substr(scope_end + 2);
    std::string name = plain;
    for (int number = 2; std::ranges::find(earlier, name, &Field::name) != earlier.end(); ++number) {
        name = plain + "_" + std::to_string(number);
    }
    return name;
}

static void read_choice(LayoutReader& reader, const std::vector<InnerMember>& members, TypeKind kind, Type& type) {
    if (members.empty()) return;
    std::vector<Field> fields;
    for (const InnerMember& member : members) {
        Field field = {fields.empty() ? "(choice)" : "", read_type(reader, member.type), member.offset};
        if (kind == TypeKind::Variant && !fields.empty()) {
            field.name = push_text(reader.arena, alternative_name(fields, field.type->name).c_str());
        }
        fields.push_back(field);
    }
    type.kind = kind;
    type.fields = push_copy(reader.arena, fields);
}

/// Its words start at its first byte, lowest bit first.
static void read_bitset(const std::string& name, Type& type) {
    type.kind = TypeKind::Bitset;
    type.capacity = static_cast<int>(std::strtol(name.c_str() + name.find('<') + 1, nullptr, 10));
}

static void read_record(LayoutReader& reader, const DwarfEntry& entry, const std::string& name, Type& type) {
    if (has_attribute(entry, DW_AT_declaration)) reader.unreadable = name;
    // The name of a struct that is nested in one of these starts the same way.
    const auto is = [&](const char* start) {
        return name.starts_with(start) && parent_of(declaration_of(entry)).tag == DW_TAG_namespace;
    };
    if (is("rondo::Array<")) read_sequence(reader, entry, TypeKind::Array, type);
    if (is("rondo::Pool<")) read_sequence(reader, entry, TypeKind::Pool, type);
    if (is("rondo::String<")) read_sequence(reader, entry, TypeKind::String, type);
    if (is("std::array<")) read_sequence(reader, entry, TypeKind::PlainArray, type);
    if (is("std::optional<")) read_choice(reader, members_of_optional(entry), TypeKind::Optional, type);
    if (is("std::variant<")) read_choice(reader, members_of_variant(entry), TypeKind::Variant, type);
    if (is("std::bitset<")) read_bitset(name, type);
    if (type.kind != TypeKind::Opaque) return;

    type.kind = entry.tag == DW_TAG_union_type ? TypeKind::Union : TypeKind::Struct;
    type.fields = push_copy(reader.arena, read_fields(reader, entry));
    if (is("rondo::Handle<")) type.reference = Reference::Handle;
    if (is("rondo::ArenaBlock<")) type.reference = Reference::Block;
}

static Type* read_new_type(LayoutReader& reader, const DwarfEntry& entry) {
    if (entry.tag == DW_TAG_array_type) return read_array(reader, entry);
    const std::string name = type_name(entry);
    Type type = {.size = number_of(entry, DW_AT_byte_size).value_or(0)};
    switch (entry.tag) {
        case DW_TAG_base_type: read_number_type(entry, name, type); break;
        case DW_TAG_enumeration_type: read_enum(reader, entry, type); break;
        case DW_TAG_structure_type:
        case DW_TAG_class_type:
        case DW_TAG_union_type: read_record(reader, entry, name, type); break;
        default:
            type.kind = pointer_kind(entry);
            type.size = address_size(entry);
            if (entry.tag == DW_TAG_ptr_to_member_type && type.kind == TypeKind::FunctionPointer) type.size *= 2;
    }
    Type* added = add_type(reader, name, type);
    if (type.reference != Reference::None) {
        reader.links.push_back({added, underlying_type(type_of(find_child(entry, DW_TAG_template_type_parameter)))});
    }
    return added;
}

static Type* read_type(LayoutReader& reader, const DwarfEntry& entry) {
    const DwarfEntry underlying = underlying_type(entry);
    Type*& known = reader.by_entry[underlying.offset];
    if (!known) known = read_new_type(reader, underlying);
    return known;
}

static std::vector<DwarfEntry> find_namespaces(const std::vector<DwarfEntry>& scopes, std::string_view name) {
    std::vector<DwarfEntry> found;
    for (const DwarfEntry& scope : scopes) {
        for (const DwarfEntry& child : children_of(scope)) {
            if (child.tag == DW_TAG_namespace && name_of(child) == name) found.push_back(child);
        }
    }
    return found;
}

static bool read_tag(LayoutReader& reader, const DwarfEntry& tag, const char* path, Error& error) {
    const DwarfEntry tagged = type_of(find_child(tag, DW_TAG_template_type_parameter));
    const std::optional<uint64_t> key = number_of(find_child(tag, DW_TAG_template_value_parameter), DW_AT_const_value);
    if (!tagged || !key) return true;
    Type* type = read_type(reader, tagged);
    if (!type->key) type->key = *key;
    if (same_layout(*reader.keys.try_emplace(*key, type).first->second, *type)) return true;
    const DwarfEntry definition = underlying_type(tagged);
    const std::string file = file_of(definition, DW_AT_decl_file);
    return fail(error, "%s:%d: the game has two different types called %s, which Rondo cannot tell apart; rename one",
                file.empty() ? path : file.c_str(),
                static_cast<int>(number_of(definition, DW_AT_decl_line).value_or(0)), type->name);
}

static void set_target(LayoutReader& reader, Type& reference, Type& target) {
    reference.target = &target;
    // A block needs a key to be found by, even if no file that defines its type names its handle.
    if (reference.reference == Reference::Block && !target.key) {
        target.key = hash_bytes(target.name, strlen(target.name), target.traits.fingerprint);
        reader.keys[target.key] = &target;
    }
}

static void follow_links(LayoutReader& reader) {
    // Reading a target may add links.
    for (size_t i = 0; i < reader.links.size(); ++i) {
        const Link link = reader.links[i];
        if (link.reference->target || !link.target || has_attribute(link.target, DW_AT_declaration)) continue;
        set_target(reader, *link.reference, *read_type(reader, link.target));
    }
    // What is left was only declared where it was named, but another file may define it.
    for (const Link& link : reader.links) {
        if (link.reference->target) continue;
        const auto found = std::ranges::find(reader.types, type_name(link.target), &Type::name);
        if (found != reader.types.end()) set_target(reader, *link.reference, **found);
    }
}

bool read_layout(const char* library_path, Arena& arena, Layout& layout, Error& error) {
    DwarfFile file;
    if (!open_dwarf(file, library_path, error)) return false;

    LayoutReader reader = {arena};
    for (const DwarfEntry& scope : find_namespaces(find_namespaces(file.units, "rondo"), "detail")) {
        for (const DwarfEntry& entry : children_of(scope)) {
            const bool is_tag = entry.tag == DW_TAG_structure_type && name_of(entry).starts_with("TypeTag<");
            if (is_tag && !read_tag(reader, entry, library_path, error)) return false;
        }
    }
    follow_links(reader);
    if (!reader.unreadable.empty()) {
        return fail(error, "%s: the state holds %s, whose layout Rondo cannot read; use a plain struct or number",
                    library_path, reader.unreadable.c_str());
    }

    std::vector<KeyedType> keys;
    keys.reserve(reader.keys.size());
    for (const auto& [key, type] : reader.keys) keys.push_back({key, type});
    layout = {push_copy(arena, std::vector<const Type*>(reader.types.begin(), reader.types.end())),
              push_copy(arena, keys)};
    return true;
}

}  // namespace rondo
