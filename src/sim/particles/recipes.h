// From an emitter's settings to a page that can hold its particles.
#pragma once

#include "sim/particles/births.h"
#include "sim/particles/columns.h"

namespace rondo {

/// What a litter needs of a page.
struct PageNeeds {
    Recipe recipe;
    float birth_reach;   ///< How far from the emitter one can be born.
    float flight_reach;  ///< How far it can go from there.
    float largest_size;
};

PageNeeds needs_of(const ParticleEmitter& emitter);

/// The index of the flock's last page, which suits the litter and has room for at least one; -1 if the store is full.
int open_page(ParticleStore& store, Flock& flock, const PageNeeds& needs, const Litter& litter);

}  // namespace rondo
