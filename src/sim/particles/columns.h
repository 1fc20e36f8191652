// How the particles of a page lie in memory: 64 bytes each, in arrays of eight.
#pragma once

#include "sim/particles/lanes.h"
#include "sim/particles/store.h"

namespace rondo {

inline constexpr int page_groups = page_particles / lane_count;

struct alignas(64) ParticleGroup {
    // These two share a cache line, which is all that finding the dead has to read.
    Floats birth;   ///< In seconds from the page's epoch.
    Floats ageing;  ///< 1 / its lifetime.

    Vectors origin;
    Vectors velocity;
    Vectors half_acceleration;
    Floats rotation;
    Bits spins;  ///< This and `sizes` are pairs: at birth, and at death.
    Bits sizes;
    Bits start_color;
    Bits end_color;
};

struct ParticleColumns {
    ParticleGroup groups[page_groups];
};

inline ParticleGroup* groups_of(const ParticleStore& store, int page) {
    return reinterpret_cast<ParticleColumns*>(store.columns.base)[page].groups;
}

/// Makes a place read as that of a particle that died long ago.
inline void vacate(ParticleGroup& group, int lane) {
    group.birth[lane] = -1e9f;
    group.ageing[lane] = 1;
}

inline void copy_particle(ParticleGroup& to, int to_lane, const ParticleGroup& from, int from_lane) {
    for (size_t column = 0; column < sizeof(ParticleGroup); column += sizeof(Floats)) {
        memmove(reinterpret_cast<uint8_t*>(&to) + column + sizeof(float) * to_lane,
                reinterpret_cast<const uint8_t*>(&from) + column + sizeof(float) * from_lane, sizeof(float));
    }
}

}  // namespace rondo
