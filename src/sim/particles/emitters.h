// Emitters, as the simulation runs them.
#pragma once

#include <rondo/particles.h>

namespace rondo {

struct ParticleStore;

/// What an emitter has done since its last start. It is enough to work out, backward, when each particle was born.
struct EmitterClock {
    uint64_t ticks = 0;  ///< Paused ones do not count.
    uint64_t emitting_ticks = 0;
    uint64_t owed = 0;  ///< The part of a particle that is left over from the last tick. Integers can be undone.
    bool is_emitting = true;
    bool despawns = false;  ///< The entity is that of a `burst_particles`.
};

RONDO_ENGINE_COMPONENT(EmitterClock);

/// After each tick, and before the clock advances.
void step_emitters(World& world);

/// After the simulation has jumped. The particles are made again from the emitters when they are next needed.
void forget_particles(const World& world);

/// For drawing.
const ParticleStore& current_particles(const World& world);

/// The moment that a frame shows, for `show_particles`.
double particle_time(const World& world, float tick_fraction);

}  // namespace rondo
