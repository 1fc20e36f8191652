// Comparing a game's state with what a test expects of it.
#pragma once

#include <string>

#include "formats/input_script.h"
#include "layout/layout.h"

namespace rondo {

struct Verdict {
    std::string actual;     ///< As a script would spell it; empty if the state has no such value.
    std::string complaint;  ///< Empty if the check holds.
};

/// `state` is a value of `type` as JSON.
Verdict check_value(const std::string& state, const Type& type, const ScriptCheck& check);

}  // namespace rondo
