// Keys and buttons by name, as input scripts spell them.
#pragma once

#include <rondo/keys.h>

namespace rondo {

/// The control whose `control_name` this is, or none. Letter case, spaces, `_` and `-` do not matter.
Control find_control(const char* name);

}  // namespace rondo
