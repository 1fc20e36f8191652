// Seeing what a running game does: where its time goes, and what its values are.
#pragma once

#include <rondo/fixed_string.h>
#include <rondo/quaternion.h>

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
RONDO_API void watch(const char* name, Vec4 value);
inline void watch(const char* name, Quat value) { watch(name, Vec4{value.x, value.y, value.z, value.w}); }

template <int Capacity>
void watch(const char* name, const String<Capacity>& value) {
    watch(name, value.text);
}

/// Any number, enum or `bool`.
template <class Number>
auto watch(const char* name, Number value) -> decltype(void(static_cast<double>(value))) {
    // An overload for `bool` would take every pointer too.
    if constexpr (__is_same(Number, bool)) {
        watch(name, value ? "true" : "false");
    } else {
        detail::watch_number(name, static_cast<double>(value));
    }
}

}  // namespace rondo
