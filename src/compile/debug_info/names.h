// Names of types and functions. g++ and clang spell them differently, so they are made from their parts.
#pragma once

#include "compile/debug_info/dwarf_file.h"

namespace rondo {

/// Steps over typedefs, `const` and the like.
DwarfEntry underlying_type(DwarfEntry type);

/// Whether `type` or a typedef that it stands for is `const`.
bool is_const_type(DwarfEntry type);

/// Whether functions and variables may be described inside `entry`.
bool is_scope(const DwarfEntry& entry);

/// A static member is only declared in its struct.
bool is_stored_member(const DwarfEntry& entry);

/// The entry that first declared what `entry` defines or inlines, which holds its name and scope.
DwarfEntry declaration_of(DwarfEntry entry);

/// Such as `rondo::Array<unsigned long, 4>`. Unnamed and inline namespaces are left out.
std::string type_name(const DwarfEntry& type);

/// Of a function or variable, such as `Enemy::update`.
std::string qualified_name(const DwarfEntry& entry);

std::string array_name(std::string element, uint64_t length);

/// The lengths of an array's dimensions, outermost first.
std::vector<uint64_t> array_lengths(const DwarfEntry& array);

}  // namespace rondo
