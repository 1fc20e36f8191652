// Comparing a game's state with what a test expects of it.
#pragma once

#include <string>

#include "formats/input_script.h"

namespace rondo {

struct Verdict {
    std::string actual;     ///< As a script would spell it; empty if the state has no such value.
    std::string complaint;  ///< Empty if the check holds.
};

/// `state` is the game's struct as JSON.
Verdict check_value(const std::string& state, const ScriptCheck& check);

}  // namespace rondo
