// What Rondo and its peers are each asked to do.
#pragma once

#include <rondo/quaternion.h>

#include <memory>
#include <vector>

namespace rondo::bench {

enum class Solid { Square, Box, Sphere, Capsule };

struct Thing {
    Solid solid = Solid::Box;
    Vec3 size = {1, 1, 1};  ///< From side to side; a round one's diameter is X, and a capsule stands along Y.
    Quat rotation = {};
};

struct Segment {
    Vec3 from;
    Vec3 direction;
    float length;
};

struct Detector {
    virtual ~Detector() = default;
    /// Puts every thing at its new position, and finds the contacts, each with its normal, depth and point.
    virtual void step(const std::vector<Vec3>& positions) = 0;
    /// How many pairs penetrate.
    virtual int count_contacts() const = 0;
};

struct Target {
    virtual ~Target() = default;
    /// Gives the distance to the nearest hit of each ray, or -1.
    virtual void cast(const std::vector<Segment>& rays, std::vector<float>& distances) const = 0;
};

std::unique_ptr<Detector> box2d_detector(const std::vector<Thing>& things, const std::vector<Vec3>& positions);
std::unique_ptr<Detector> bullet_detector(const std::vector<Thing>& things, const std::vector<Vec3>& positions);
/// Its things are static.
std::unique_ptr<Target> bullet_target(const std::vector<Thing>& things, const std::vector<Vec3>& positions);

}  // namespace rondo::bench
