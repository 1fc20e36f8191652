// Writing a level's file when the game asks for it.
#pragma once

#include "live/session.h"

namespace rondo {

/// Saves the current level as the world has it now, and reports how that went. The game is left as it was.
bool save_level_file(Session& session);

}  // namespace rondo
