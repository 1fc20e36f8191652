// The end of the process, after a fault that it cannot survive. The heap may be locked or damaged by
// then, so nothing on the way may allocate.
#pragma once

#include <functional>

#include "live/guard/guard.h"

namespace rondo {

struct GameLibrary;

/// `tell` gets the fault in words, in place of the log. It may be empty.
void set_last_words(std::function<void(const char* message)> tell);

/// Tells of the fault, and exits with status 1. `game` may be null. `during` is such as "in tick".
[[noreturn]] void end_with_fault(const GameLibrary* game, const Fault& fault, const char* during);

}  // namespace rondo
