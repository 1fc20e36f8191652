// Spawning and despawning, and the settings that every entity has.
#include <rondo/entity_looks.h>

#include "sim/entities/columns.h"
#include "sim/entities/editing.h"
#include "sim/entities/upkeep.h"

namespace rondo {

void report_dead_entity(Entity entity, const char* function) {
    if (!entity) panic("%s was given a null Entity", function);
    panic("%s was given a stale Entity: it was despawned; ask is_alive first", function);
}

void unpark_slots(EntityTable& table) {
    EntityStore& store = *table.store;
    if (store.first_parked < 0) return;
    table.slots[store.last_parked].siblings.next = table.first_free;
    table.first_free = store.first_parked;
    store.first_parked = store.last_parked = -1;
}

static int take_slot(EntityTable& table) {
    if (table.first_free < 0) {
        if (table.slot_count < table.capacity) {
            table.slots[table.slot_count] = {};
            return table.slot_count++;
        }
        unpark_slots(table);
        if (table.first_free < 0)
            panic("all %d entities are in use; raise memory.entities in rondo.toml", table.capacity);
    }
    const int index = table.first_free;
    table.first_free = table.slots[index].siblings.next;
    return index;
}

static int append_row(EntityTable& table) {
    const int row = table.row_count++;
    if (const int page = page_of(row); place_in_page(row) == 0) {
        table.living[page] = table.cuts[page] = 0;
        table.positions.moved[page] = table.scales.moved[page] = table.rotations.moved[page] = 0;
    }
    for (int word = 0; word < signature_words(table); ++word) signature_array(table, word)[row] = 0;
    return row;
}

Entity spawn(World& world, const EntityDesc& desc) {
    EntityTable& table = world.entities;
    if (desc.parent) living_slot(table, desc.parent);
    const int index = take_slot(table);
    EntitySlot& slot = table.slots[index];
    const int row = slot.row >= 0 ? slot.row : append_row(table);
    if (++table.last_generation == 0) table.last_generation = 1;
    const Entity entity = {index, table.last_generation};

    slot = {.generation = entity.generation,
            .row = row,
            .flags = desc.flags,
            .is_visible = desc.visible,
            .is_persistent = desc.persistent,
            .sets = desc.visibility_sets};
    table.entities[row] = entity;
    table.positions.current[row] = desc.position;
    table.scales.current[row] = desc.scale;
    table.rotations.current[row] = desc.rotation;
    table.living[page_of(row)] |= bit_of(row);
    table.cuts[page_of(row)] |= bit_of(row);
    ++table.count;
    table.has_changed_shape = true;
    mark(table.store->changed_slots, index);

    if (desc.parent) attach_child(table, index, desc.parent.index);
    if (desc.name) set_name(world, entity, desc.name);
    if (desc.tag && *desc.tag) add_tag(world, entity, desc.tag);
    if (desc.model) add_component(world, entity, EntityModel{desc.model, desc.material});
    return entity;
}

/// It must have no children.
static void free_slot(World& world, int index) {
    EntityTable& table = world.entities;
    EntityStore& store = *table.store;
    EntitySlot& slot = table.slots[index];
    const int row = slot.row;
    if (slot.parent >= 0) detach_child(table, index);
    if (slot.has_label[0] || slot.has_label[1]) remove_labels(world, index);
    visit_row_columns(table, row, [&](int column) { remove_row(table, column, row); });
    table.living[page_of(row)] &= ~bit_of(row);
    --table.count;
    table.has_changed_shape = true;
    ++store.removals;
    mark(store.changed_slots, index);

    if (store.open_loops > 0 && store.first_parked < 0) store.last_parked = index;
    int& first = store.open_loops > 0 ? store.first_parked : table.first_free;
    slot = {.row = row, .siblings = {.next = first}};
    first = index;
}

bool despawn(World& world, Entity entity) {
    const EntityTable& table = world.entities;
    if (!find_slot(table, entity)) return false;
    // From the leaves up, without recursion, since a chain may be of any length.
    for (int index = entity.index;;) {
        while (table.slots[index].first_child >= 0) index = table.slots[index].first_child;
        const int parent = table.slots[index].parent;
        free_slot(world, index);
        if (index == entity.index) return true;
        index = parent;
    }
}

void despawn_all_but_persistent(World& world) {
    const EntityTable& table = world.entities;
    Scratch scratch;
    const Span<int> doomed = push_array<int>(scratch, table.count);
    int count = 0;
    for (int index = 0; index < table.slot_count; ++index) {
        const EntitySlot& slot = table.slots[index];
        if (slot.generation && slot.parent < 0 && !slot.is_persistent) doomed[count++] = index;
    }
    const int roots = count;
    int spared = table.count;  // These are listed from the other end.
    for (int i = 0; i < count; ++i) {
        visit_children(table, doomed[i],
                       [&](int child) { doomed[table.slots[child].is_persistent ? --spared : count++] = child; });
    }
    for (int i = spared; i < doomed.count; ++i) set_parent(world, handle_at(table, doomed[i]), {});
    // Last first, so that the next level takes the slots in their order.
    for (int i = roots - 1; i >= 0; --i) despawn(world, handle_at(table, doomed[i]));
}

bool is_alive(const World& world, Entity entity) { return find_slot(world.entities, entity) != nullptr; }
int entity_count(const World& world) { return world.entities.count; }

void set_persistent(World& world, Entity entity, bool persistent) {
    living_slot(world.entities, entity).is_persistent = persistent;
}
bool is_persistent(const World& world, Entity entity) { return living_slot(world.entities, entity).is_persistent; }

void set_flags(World& world, Entity entity, uint32_t flags) { living_slot(world.entities, entity).flags = flags; }
uint32_t flags_of(const World& world, Entity entity) { return living_slot(world.entities, entity).flags; }

}  // namespace rondo
