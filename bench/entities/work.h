// The work that Rondo and EnTT both do. Each keeps its entities' handles in a list, and the work names them by place.
#pragma once

#include <rondo/vector.h>

#include <memory>
#include <vector>

namespace rondo::bench {

inline constexpr float step_seconds = 1.0f / 60;

/// Of the entity that is spawned after `serial` others.
inline Vec3 start_position(int serial) {
    return {static_cast<float>(serial & 1023), static_cast<float>(serial & 63), 0};
}
inline Vec3 start_velocity(int serial) { return {1, static_cast<float>(serial & 7), static_cast<float>(serial & 15)}; }

struct Mover {
    Vec3 position;
    Vec3 previous;
    Vec3 velocity;

    bool operator==(const Mover&) const = default;
};

/// Each call is one frame.
struct Crowd {
    virtual ~Crowd() = default;

    /// Despawns those at all of `places`, and then spawns one for each.
    virtual void renew(const std::vector<int>& places) = 0;
    /// For each of `places` in turn, despawns the one there and spawns another.
    virtual void churn(const std::vector<int>& places) = 0;
    virtual void move() = 0;
    virtual Mover mover_at(int place) const = 0;
};

/// With `moves`, an owning group also keeps the previous position. Without, there are just the two components.
std::unique_ptr<Crowd> make_entt_crowd(int count, bool moves);

}  // namespace rondo::bench
