#include "sim/maps/changes.h"

#include "sim/maps/layers.h"
#include "sim/simulation.h"

namespace rondo {
namespace {

MapStore& store_of(const World& world) { return world.simulation->maps; }

template <class T>
Span<T> items_in(const Arena& arena) {
    return {reinterpret_cast<T*>(arena.base), static_cast<int>(arena.used / sizeof(T))};
}

/// The bucket that has `key`, or else the free one where it belongs.
template <class T>
int& bucket_of(const ChangeTable& table, uint64_t key) {
    const Span<int> buckets = items_in<int>(table.buckets);
    const T* items = items_in<T>(table.items).items;
    for (uint64_t place = key;; ++place) {
        int& bucket = buckets.items[place & static_cast<uint64_t>(buckets.count - 1)];
        if (bucket == 0 || items[bucket - 1].key == key) return bucket;
    }
}

template <class T>
T* find_change(const ChangeTable& table, uint64_t key) {
    const int bucket = table.items.used > 0 ? bucket_of<T>(table, key) : 0;
    return bucket ? &items_in<T>(table.items)[bucket - 1] : nullptr;
}

/// Keeps the first `count` items, and makes the buckets anew.
template <class T>
void reindex(ChangeTable& table, int count) {
    resize_arena(table.items, sizeof(T) * static_cast<size_t>(count));
    resize_arena(table.buckets, 0);
    if (count == 0) return;
    size_t size = 16;
    while (size < 2 * static_cast<size_t>(count)) size *= 2;
    push_bytes(table.buckets, sizeof(int) * size, alignof(int));
    for (int i = 0; i < count; ++i) bucket_of<T>(table, items_in<T>(table.items)[i].key) = i + 1;
}

template <class T>
T& add_change(const MapStore& store, ChangeTable& table, int& count, uint64_t key, Entity owner) {
    if (count == store.capacity) {
        panic("there is room for only %d changes to maps; raise memory.map_changes in rondo.toml", store.capacity);
    }
    T& item = push<T>(table.items);
    item.key = key;
    item.owner = owner;
    if (2 * ++count > items_in<int>(table.buckets).count) reindex<T>(table, count);
    bucket_of<T>(table, key) = count;
    return item;
}

template <class T>
void remove_change(ChangeTable& table, int& count, T& item) {
    const Span<T> items = items_in<T>(table.items);
    const Span<int> buckets = items_in<int>(table.buckets);
    int& freed = bucket_of<T>(table, item.key);
    const int number = freed;
    freed = 0;
    // Those that follow may have been pushed past it, and would no longer be found.
    const auto after = [&](int place) { return (place + 1) & (buckets.count - 1); };
    for (int place = after(static_cast<int>(&freed - buckets.items)); buckets[place]; place = after(place)) {
        const int other = buckets[place];
        buckets[place] = 0;
        bucket_of<T>(table, items[other - 1].key) = other;
    }
    if (number != count) {
        item = items[count - 1];
        bucket_of<T>(table, item.key) = number;
    }
    resize_arena(table.items, sizeof(T) * static_cast<size_t>(--count));
}

/// Filling each gap from the end moves little, which history would have to keep.
template <class T, class Predicate>
void drop_changes(ChangeTable& table, int& count, Predicate is_gone) {
    const Span<T> items = items_in<T>(table.items);
    for (int i = count - 1; i >= 0; --i) {
        if (is_gone(items[i].owner)) items[i] = items[--count];
    }
    if (count < items.count) reindex<T>(table, count);
}

template <class Predicate>
void drop_owners(World& world, Predicate is_gone) {
    drop_changes<CellPatch>(store_of(world).patches, world.maps.patch_count, is_gone);
    drop_changes<MapSetting>(store_of(world).settings, world.maps.setting_count, is_gone);
}

size_t room_for(size_t item_size, int capacity) {
    return align_up(item_size * static_cast<size_t>(capacity), megabyte);
}

uint64_t patch_key(uint64_t sheet, int column, int row) { return join_keys(sheet, pair_key(column, row)); }

uint64_t stamp_of_cell(const CellPatch& patch, int index) {
    static_assert(__has_unique_object_representations(TileId));
    if (!(patch.changed >> index & 1)) return 0;
    return hash_bytes(&patch.cells[index], sizeof(TileId), patch.key + static_cast<uint64_t>(index));
}

}  // namespace

size_t map_memory_size(int capacity) {
    return room_for(sizeof(CellPatch), capacity) + room_for(sizeof(MapSetting), capacity);
}

void create_map_store(MapStore& store, Arena& rest, int capacity) {
    const auto make_table = [&](size_t item_size) {
        return ChangeTable{split_arena(rest, room_for(item_size, capacity), "map change"),
                           reserve_arena(room_for(4 * sizeof(int), capacity), "map change")};
    };
    store.settings = make_table(sizeof(MapSetting));
    store.patches = make_table(sizeof(CellPatch));
    store.capacity = capacity;
}

void destroy_map_store(MapStore& store) {
    // The sanitizer's marks would outlive the pages.
    open_map_store(store);
    release_arena(store.patches.buckets);
    release_arena(store.settings.buckets);
}

void open_map_store(MapStore& store) {
    resize_arena(store.patches.items, store.patches.items.committed);
    resize_arena(store.settings.items, store.settings.items.committed);
}

void adopt_map_changes(const World& world) {
    MapStore& store = store_of(world);
    reindex<CellPatch>(store.patches, world.maps.patch_count);
    reindex<MapSetting>(store.settings, world.maps.setting_count);
    store.is_swept = false;
}

void visit_map_memory(const World& world, Visitor<Bytes> visit) {
    const MapStore& store = store_of(world);
    visit({store.patches.items.base, store.patches.items.used});
    visit({store.settings.items.base, store.settings.items.used});
}

void hash_map_changes(Hasher& hasher, const World& world) {
    if (world.maps.patch_count == 0 && world.maps.setting_count == 0) return;
    mix_value(hasher, world.maps);
    for (const CellPatch& patch : all_patches(world)) mix_value(hasher, patch.key + patch.stamp);
    const Arena& settings = store_of(world).settings.items;
    mix_bytes(hasher, settings.base, settings.used);
}

void sweep_map_changes(World& world) {
    MapStore& store = store_of(world);
    const uint32_t removals = world.entities.store->removals;
    if (store.is_swept && store.swept_removals == removals) return;
    store.is_swept = true;
    store.swept_removals = removals;
    Entity last_kept = {};
    drop_owners(world, [&](Entity owner) {
        if (owner != last_kept && !has_component<EntityMap>(world, owner)) return true;
        last_kept = owner;
        return false;
    });
}

void reset_map(World& world, Entity map) {
    require_map(world, map);
    drop_owners(world, [&](Entity owner) { return owner == map; });
}

Span<const CellPatch> all_patches(const World& world) { return items_in<CellPatch>(store_of(world).patches.items); }

const CellPatch* find_patch(const World& world, uint64_t sheet, int column, int row) {
    return find_change<CellPatch>(store_of(world).patches, patch_key(sheet, column, row));
}

const TileId* changed_cell(const World& world, uint64_t sheet, MapCellIndex cell) {
    const CellPatch* patch = find_patch(world, sheet, patch_coordinate(cell.column), patch_coordinate(cell.row));
    const int index = index_in_patch(cell.column, cell.row);
    return patch && (patch->changed >> index & 1) ? &patch->cells[index] : nullptr;
}

void change_cell(World& world, Entity owner, uint64_t sheet, MapCellIndex cell, const TileId* value) {
    MapStore& store = store_of(world);
    const int column = patch_coordinate(cell.column);
    const int row = patch_coordinate(cell.row);
    const uint64_t key = patch_key(sheet, column, row);
    CellPatch* patch = find_change<CellPatch>(store.patches, key);
    if (!patch && !value) return;
    if (!patch) {
        patch = &add_change<CellPatch>(store, store.patches, world.maps.patch_count, key, owner);
        patch->sheet = sheet;
        patch->column = column;
        patch->row = row;
    }
    const int index = index_in_patch(cell.column, cell.row);
    const uint64_t bit = uint64_t{1} << index;
    patch->stamp -= stamp_of_cell(*patch, index);
    patch->changed = value ? patch->changed | bit : patch->changed & ~bit;
    patch->cells[index] = value ? *value : TileId{};
    patch->stamp += stamp_of_cell(*patch, index);
    if (patch->changed == 0) remove_change(store.patches, world.maps.patch_count, *patch);
}

int64_t map_setting(const World& world, uint64_t key, int64_t absent) {
    const MapSetting* setting = find_change<MapSetting>(store_of(world).settings, key);
    return setting ? setting->value : absent;
}

void set_map_setting(World& world, Entity owner, uint64_t key, int64_t value) {
    MapStore& store = store_of(world);
    MapSetting* setting = find_change<MapSetting>(store.settings, key);
    if (!setting) setting = &add_change<MapSetting>(store, store.settings, world.maps.setting_count, key, owner);
    setting->value = value;
}

}  // namespace rondo
