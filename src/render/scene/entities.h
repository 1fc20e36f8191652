// Keeps an instance for each entity that has a model. The world is the source of truth: this only reads it.
#pragma once

#include <rondo/entity.h>

#include "render/meshes/instances.h"

namespace rondo {

struct SyncedEntity {
    int slot = -1;
    bool is_late = false;  ///< It has no slot until its assets arrive, or the pool has room.
    bool is_animated = false;
    VisibilitySets sets = 0;
};

struct SyncedEntities {
    const World* world = nullptr;  ///< Null when everything must be read again.
    List<SyncedEntity> by_index;
    int slot_count = 0;
    int late_count = 0;
    int animated_count = 0;
};

/// Rewrites the instances of the entities that have changed, in time proportional to their number.
void sync_entities(SyncedEntities& entities, const World& world, InstancePool& pool, const KindSources& sources);

/// Gives the animated ones their poses for this frame, which are kept in `work`.
void pose_entities(const SyncedEntities& entities, float tick_fraction, InstancePool& pool, Tables& tables,
                   Arena& work);

/// Writes the slots of those whose visibility sets are shown, and returns their count. Their order is that of the
/// entities, so a picture does not depend on which slots they were given.
int list_shown_entities(const SyncedEntities& entities, int* slots);

}  // namespace rondo
