// Rolling new particles.
#pragma once

#include "sim/particles/store.h"

namespace rondo {

/// Particles that one emitter gives out in one tick, evenly spaced in time.
struct Litter {
    int count = 0;
    uint32_t seed = 0;
    double start = 0;   ///< Of the tick, in seconds of game time.
    float seconds = 0;  ///< The tick's length.
    float first = 0;    ///< When the first is born, as a fraction of the tick.
    float spacing = 0;  ///< In the same measure.
    Vec3 from = {};     ///< Where the emitter is at the start of the tick.
    Vec3 to = {};
    Quat rotation = {};   ///< At the end of the tick.
    Quat turn_back = {};  ///< From that to its rotation at the start, in the world's space.
};

/// Within the limits that particles can have, whatever the emitter says.
Between<float> lifetime_of(const ParticleEmitter& emitter);

/// A full store leaves the rest unborn, and says so once.
void bear_particles(ParticleStore& store, Flock& flock, const ParticleEmitter& emitter, const Litter& litter);

}  // namespace rondo
