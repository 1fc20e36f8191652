// The insides of `std::optional` and `std::variant`, in libstdc++ and libc++.
#pragma once

#include "compile/debug_info/dwarf_file.h"

namespace rondo {

struct InnerMember {
    DwarfEntry type = {};
    size_t offset = 0;  ///< From the start of the outermost struct.
};

/// Each gives the member that says what is in use, then each that may be. They give nothing for a
/// library whose insides they do not know.
std::vector<InnerMember> members_of_optional(const DwarfEntry& optional);
std::vector<InnerMember> members_of_variant(const DwarfEntry& variant);

}  // namespace rondo
