// Packs the images that name an atlas in their import rules into shared pages.
#pragma once

#include <map>
#include <string>

#include "cook/cook.h"
#include "cook/owned_bytes.h"

namespace rondo {

/// `files` are all the cooked files, by name. Adds the pages, and replaces each member with a file that says
/// where it went; those are kept in `arena`. An atlas whose members are unchanged comes from the cache folder.
void pack_atlases(const CookDesc& desc, Arena& arena, std::map<std::string, Bytes>& files);

}  // namespace rondo
