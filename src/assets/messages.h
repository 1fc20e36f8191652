// Tells the developer, once, that an asset is not what the game asked for.
#pragma once

#include "assets/requests.h"
#include "formats/pack.h"

namespace rondo {

/// Says so if the pack lacks it, and says it again only if it has been there in between.
void check_request(Request& request, const Pack& pack);

void report_damage(const PackEntry& entry, const char* cause);

}  // namespace rondo
