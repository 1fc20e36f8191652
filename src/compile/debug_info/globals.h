// Which globals and statics can hold state that Rondo does not know of.
#pragma once

#include <filesystem>
#include <functional>

#include "compile/debug_info/dwarf_file.h"

namespace rondo {

/// Whether the variable lives at one address for the whole run, or for the whole of a thread.
bool has_static_storage(const DwarfEntry& variable);

/// Gives the file that declares a member, or an empty path if that is not the game's own.
using SourceFinder = std::function<std::filesystem::path(const DwarfEntry& member)>;

/// What is wrong with a global of this type and what to do, worded to follow its name. Null if nothing is.
const char* find_complaint(const DwarfEntry& type, const SourceFinder& source_of);

}  // namespace rondo
