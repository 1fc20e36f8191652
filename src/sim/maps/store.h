// The memory that holds a game's changes to its maps, and its part in ticks, snapshots and hashes.
#pragma once

#include "base/arena.h"
#include "base/hash.h"
#include "layout/visit.h"

namespace rondo {

/// The world's part.
struct MapChanges {
    int patch_count = 0;
    int setting_count = 0;
};

struct ChangeTable {
    Arena items;    ///< In snapshots.
    Arena buckets;  ///< A service: a hash table of their indices plus one, at most half full.
};

struct MapStore {
    ChangeTable patches;
    ChangeTable settings;
    int capacity = 0;
    uint32_t swept_removals = 0;
    bool is_swept = false;
};

/// How much `create_map_store` takes from the end of `rest`.
size_t map_memory_size(int capacity);
void create_map_store(MapStore& store, Arena& rest, int capacity);
void destroy_map_store(MapStore& store);

/// Before a snapshot is written back, and after the world has been replaced or restored.
void open_map_store(MapStore& store);
void adopt_map_changes(const World& world);

void visit_map_memory(const World& world, Visitor<Bytes> visit);
void hash_map_changes(Hasher& hasher, const World& world);

/// Drops the changes of entities that no longer have a map.
void sweep_map_changes(World& world);

}  // namespace rondo
