// The living particles. They are a service: outside the snapshot and the hash, and never read by a tick.
//
// A particle's velocity and spin change at a steady rate, so all that it shows is a formula of its age. It is
// written once, at birth, and only read from then on. That is why it can be drawn at any moment between two
// ticks, and why a seek need not replay its motion.
#pragma once

#include <rondo/particles.h>

#include "base/list.h"

namespace rondo {

inline constexpr int page_particles = 128;

/// Particles that were born one after another, near each other and with the same settings. They stay in the order of
/// their births, so that one never jumps in front of another.
struct ParticlePage {
    double epoch = 0;   ///< Births count from here, so floats are enough however long the game has run.
    double expiry = 0;  ///< All are dead by then.
    int used = 0;       ///< The dead keep their places. Lifetimes are rolled evenly, so they are at most half a flock.
    int living = 0;     ///< With those whose deaths have not been counted.
    int next = -1;

    Vec3 center = {};
    float reach = 0;  ///< None ever goes farther than this from the center.
    float largest_size = 0;
};

/// The particles of one emitter, which they may outlive.
struct Flock {
    Entity entity = {};
    int first_page = -1;
    int last_page = -1;

    // As the emitter was last seen.
    Vec3 position = {};
    VisibilitySets sets = 0;
    Image image = {};
    ImageRegion region = {};
    float fade_in = 0;
    int layer = 0;
    bool additive = false;
};

struct ParticleStore {
    Arena own_memory;
    Arena columns;  ///< One `ParticleColumns` for each page.
    List<ParticlePage> pages;
    int free_pages = 0;  ///< Those that have no `used`.
    int last_taken = 0;
    List<Flock> flocks;
    List<int> flock_by_entity;  ///< By `Entity::index`. It is right only if that flock is of the same entity.

    int living = 0;  ///< With those whose deaths have not been counted yet.
    int capacity = 0;
    double counted_at = -1;  ///< When the deaths of all flocks were last counted.
    bool uses_avx2 = false;
    bool is_stale = false;  ///< The simulation has jumped, and the particles must be made again.
    bool has_warned = false;
};

ParticleStore* create_particle_store(int capacity);
void destroy_particle_store(ParticleStore* store);
void clear_particles(ParticleStore& store);

/// Makes one if there is none, which lasts until `drop_empty_flocks` finds it empty.
Flock& flock_of(ParticleStore& store, Entity entity);
void drop_empty_flocks(ParticleStore& store);

/// Gives the flock a new last page, and returns its index; -1 if there is none left.
int add_page(ParticleStore& store, Flock& flock);

/// Frees the pages that had expired at `time`.
void retire_particles(ParticleStore& store, Flock& flock, double time);

/// Makes `living` exact. The dead are never shown, so this is worth its pass through memory only when room is short.
void count_deaths(ParticleStore& store, const Flock& flock, double time);

/// A particle as the GPU draws it.
struct ParticleInstance {
    Vec3 position;
    float size;
    float rotation;
    Color color;
};

/// Works out those that are alive at `time`, oldest first, until `room` is nearly full. `page` starts as the
/// flock's first, and is -1 when all are done. There must be room for a page.
Span<ParticleInstance> show_particles(const ParticleStore& store, const Flock& flock, double time, int& page,
                                      Span<ParticleInstance> room);

}  // namespace rondo
