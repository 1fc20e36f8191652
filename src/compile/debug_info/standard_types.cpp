#include "compile/debug_info/standard_types.h"

#include "compile/debug_info/names.h"

namespace rondo {

/// Looks through bases and members. The nearest comes first, since the value inside may have such a member too.
static InnerMember find_inside(const InnerMember& outer, std::string_view in_libstdcxx, std::string_view in_libcxx) {
    std::vector<InnerMember> waiting = {outer};
    for (size_t i = 0; i < waiting.size(); ++i) {
        for (const DwarfEntry& child : children_of(underlying_type(waiting[i].type))) {
            if (child.tag != DW_TAG_inheritance && !is_stored_member(child)) continue;
            const InnerMember inner = {type_of(child),
                                       waiting[i].offset + number_of(child, DW_AT_data_member_location).value_or(0)};
            std::string_view name = name_of(child);
            // Releases of libc++ differ in this.
            if (name.ends_with('_')) name.remove_suffix(1);
            if (name == in_libstdcxx || name == in_libcxx) return inner;
            waiting.push_back(inner);
        }
    }
    return {};
}

std::vector<InnerMember> members_of_optional(const DwarfEntry& optional) {
    const InnerMember flag = find_inside({optional}, "_M_engaged", "__engaged");
    const InnerMember value = find_inside({optional}, "_M_value", "__val");
    if (!flag.type || !value.type) return {};
    return {flag, value};
}

std::vector<InnerMember> members_of_variant(const DwarfEntry& variant) {
    std::vector<InnerMember> members = {find_inside({variant}, "_M_index", "__index")};
    // A union holds the first alternative, and another union with the rest.
    InnerMember rest = find_inside({variant}, "_M_u", "__data");
    while (true) {
        const InnerMember value = find_inside(find_inside(rest, "_M_first", "__head"), "_M_storage", "__value");
        if (!value.type) break;
        members.push_back(value);
        rest = find_inside(rest, "_M_rest", "__tail");
    }
    if (!members[0].type || members.size() < 2) return {};
    return members;
}

}  // namespace rondo
