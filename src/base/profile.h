// The tree of times that `RONDO_PROFILE` scopes add up to. Each thread has its own.
#pragma once

#include <rondo/debug.h>
#include <rondo/fixed_string.h>

namespace rondo {

/// All the runs of one scope under one parent. Links are indices, with 0 (the root) for none.
struct ProfileNode {
    String<47> name;  ///< A copy, since the game's literals go when its code reloads.
    int parent = 0;
    int first_child = 0;
    int next_sibling = 0;
    int64_t calls = 0;
    int64_t total_ns = 0;
    int64_t opened_ns = 0;
};

/// Forgets this thread's times, and starts or stops taking them. No scope may be open.
void set_profiling(bool enabled);

Span<const ProfileNode> profile_nodes();

/// How many scopes are open, and the way back there after a jump over their destructors.
int profile_depth();
void unwind_profile(int depth);

/// Logs the tree, with times divided by `frames`.
void log_profile(int64_t frames);

}  // namespace rondo
