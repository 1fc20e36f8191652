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

RONDO_API void watch_number(const char* name, double value);

}  // namespace detail

/// Shows a value in a corner of the window while you develop. Call it from `tick` or `draw`; a value
/// goes away once it has not been given for two seconds of play. It does not touch the simulation.
RONDO_API void watch(const char* name, const char* text);
RONDO_API void watch(const char* name, Vec2 value);
RONDO_API void watch(const char* name, Vec3 value);
inline void watch(const char* name, bool value) { watch(name, value ? "true" : "false"); }

/// Any number or enum.
template <class Number>
auto watch(const char* name, Number value) -> decltype(void(static_cast<double>(value))) {
    detail::watch_number(name, static_cast<double>(value));
}

}  // namespace rondo
