// Finds the name that a mistyped one was meant to be, for "did you mean".
#pragma once

namespace rondo {

struct Suggestion {
    const char* typed = "";
    const char* best = nullptr;  ///< Null while nothing is close enough.
    int distance = 0;
};

/// Keeps `candidate` if it is the closest so far. Letter case, a few slips, and a path's folder or
/// extension may differ.
void consider(Suggestion& suggestion, const char* candidate);

}  // namespace rondo
