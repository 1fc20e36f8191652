// Level files. Only their syntax can be checked here: what their fields mean is the game's to say.
#pragma once

#include "cook/import.h"

namespace rondo {

Buffer cook_level(Import& import, Bytes source);

}  // namespace rondo
