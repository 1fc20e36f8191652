// The memory behind contacts and queries, and its part in ticks, snapshots and hashes.
#pragma once

#include "base/arena.h"
#include "base/hash.h"
#include "formats/project_file.h"
#include "layout/visit.h"

namespace rondo {

struct Bodies;

/// The world's part.
struct ContactCounts {
    int touching = 0;
    int ended = 0;
};

struct CollisionStore {
    /// In snapshots: those that touch, then those that have ended, each by the indices of `entity` and `other`.
    Arena contacts;
    int capacity = 0;

    Arena by_other;            ///< A service: the order of those that touch by `other`. It is empty until it is needed.
    Bodies* bodies = nullptr;  ///< A service, made for the first collider.
};

/// How much `create_collision_store` takes from the end of `rest`.
size_t collision_memory_size(const MemorySettings& memory);
void create_collision_store(CollisionStore& store, Arena& rest, const MemorySettings& memory);
void destroy_collision_store(CollisionStore& store);

/// Before a snapshot is written back, and after the world has been replaced or restored.
void open_collision_store(CollisionStore& store);
void adopt_contacts(const World& world);

Bytes contact_memory(const World& world);
void hash_contacts(Hasher& hasher, const World& world);

/// Finds the contacts, and pushes apart what overlaps.
void step_collision(World& world);

}  // namespace rondo
