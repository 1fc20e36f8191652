// The one function that a reloadable game exports.
#pragma once

#include "api_table.h"

/// Connects the game to the engine's functions and, if `entry` is not null, describes the game. Returns
/// false if the game was built for another table than the one that `signature` stands for.
extern "C" __attribute__((visibility("default"))) bool rondo_game(uint64_t signature, const rondo::detail::Api* api,
                                                                  rondo::detail::GameEntry* entry);
