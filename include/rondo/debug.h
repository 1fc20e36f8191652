// Seeing what a running game does: where its time goes, and what its values are.
#pragma once

#include <rondo/vector.h>

/// Times the rest of the scope, nested under the scopes around it. `rondo run --profile` prints the tree.
#define RONDO_PROFILE(name) const ::rondo::detail::ProfileScope RONDO_JOIN(profile_scope_, __COUNTER__)(name)

namespace rondo {

namespace detail {

RONDO_API void open_profile_scope(const char* name);
RONDO_API void close_profile_scope();

struct ProfileScope {
    explicit ProfileScope(const char* name) { open_profile_scope(name); }
    ProfileScope(const ProfileScope&) = delete;
    ~ProfileScope() { close_profile_scope(); }
};

}  // namespace detail

}  // namespace rondo
