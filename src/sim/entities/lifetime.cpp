// Spawning and despawning, and the settings that every entity has. What is rare stays out of line, so that
// a plain spawn or despawn has few registers to save.
#include <rondo/entity_looks.h>
#include <rondo/transform.h>

#include "sim/entities/columns.h"
#include "sim/entities/editing.h"
#include "sim/entities/upkeep.h"

namespace rondo {

void report_dead_entity(Entity entity, const char* function) {
    if (!entity) panic("%s was given a null Entity", function);
    panic("%s was given a stale Entity: it was despawned; ask is_alive first", function);
}

static int append_slot(EntityTable& table) {
    const int index = table.slot_count++;
    table.slots[index] = {};
    if (place_in_page(index) == 0) table.has_details[page_of(index)] = 0;
    for (int word = 0; word < signature_words(table); ++word) signature_array(table, word)[index] = 0;
    return index;
}

static int take_slot(EntityTable& table) {
    if (table.usable_count == 0) {
        if (table.slot_count < table.capacity) return append_slot(table);
        if (table.free_count == 0)
            panic("all %d entities are in use; raise memory.entities in rondo.toml", table.capacity);
        table.usable_count = table.free_count;
    }
    int& place = table.free_slots[--table.usable_count];
    const int index = place;
    place = table.free_slots[--table.free_count];
    return index;
}

static int append_row(EntityTable& table) {
    const int row = table.row_count++;
    if (const int page = page_of(row); place_in_page(row) == 0) {
        table.living[page] = table.cuts[page] = table.upright[page] = 0;
        table.positions.moved[page] = table.scales.moved[page] = table.rotations.moved[page] = 0;
    }
    return row;
}

/// Spawning is bound by how many cache lines it touches, and most entities are neither scaled nor turned at first.
static void place_row(const EntityTable& table, int row, const Transform& transform) {
    static constexpr Transform plain;
    const bool is_upright = __builtin_memcmp(&transform.scale, &plain.scale, sizeof(Vec3)) == 0 &&
                            __builtin_memcmp(&transform.rotation, &plain.rotation, sizeof(Quat)) == 0;
    RowMask& upright = table.upright[page_of(row)];
    table.positions.current[row] = transform.position;
    if (is_upright && (upright & bit_of(row))) return;
    table.scales.current[row] = transform.scale;
    table.rotations.current[row] = transform.rotation;
    upright = is_upright ? upright | bit_of(row) : upright & ~bit_of(row);
}

static bool has_details(const EntityDesc& desc) {
    return desc.flags || desc.visibility_sets || !desc.visible || desc.persistent;
}

Entity spawn(World& world, const Transform& transform) {
    EntityTable& table = world.entities;
    const int index = take_slot(table);
    const int row = table.slots[index].row >= 0 ? table.slots[index].row : append_row(table);
    if (++table.last_generation == 0) table.last_generation = 1;
    const Entity entity = {index, table.last_generation};

    table.slots[index] = {entity.generation, row};
    table.entities[row] = entity;
    table.living[page_of(row)] |= bit_of(row);
    table.cuts[page_of(row)] |= bit_of(row);
    ++table.count;
    table.has_changed_shape = true;
    mark(table.store->changed_slots, index);
    place_row(table, row, transform);
    return entity;
}

Entity detail::spawn_described(World& world, const EntityDesc& desc) {
    EntityTable& table = world.entities;
    if (desc.parent) living_slot(table, desc.parent, "spawn");
    const Entity entity = spawn(world, Transform{desc.position, desc.scale, desc.rotation});
    if (has_details(desc)) {
        edit_details(table, entity.index) = {.flags = desc.flags,
                                             .is_visible = desc.visible,
                                             .is_persistent = desc.persistent,
                                             .sets = desc.visibility_sets};
    }
    if (desc.parent) attach_child(table, entity.index, desc.parent.index);
    if (desc.name) set_name(world, entity, desc.name);
    if (desc.tag && *desc.tag) add_tag(world, entity, desc.tag);
    if (desc.model || desc.material != Material{}) add_component(world, entity, EntityModel{desc.model, desc.material});
    return entity;
}

/// Does what `leave_column` would for each of 64 columns.
static void leave_columns(ComponentColumn* columns, uint64_t& signature, int row) {
    const uint64_t places = signature;
    signature = 0;
    visit_rows(0, places, [&](int place) {
        ComponentColumn& column = columns[place];
        ColumnPage& page = column.pages[page_of(row)];
        __builtin_prefetch(page.values + place_in_page(row) * column.size, 1);
        page.rows &= ~bit_of(row);
        --column.count;
    });
}

[[gnu::noinline]] static void leave_later_columns(const EntityTable& table, int index, int row) {
    for (int word = 1; word < signature_words(table); ++word)
        leave_columns(table.columns + 64 * word, signature_array(table, word)[index], row);
}

/// It must have no details. The next spawn takes its row, so what that will write is fetched now.
static void free_slot(EntityTable& table, int index) {
    EntityStore& store = *table.store;
    const int row = table.slots[index].row;
    __builtin_prefetch(table.entities + row, 1);
    __builtin_prefetch(table.positions.current + row, 1);
    if (table.column_count > 0) leave_columns(table.columns, table.signatures[index], row);
    table.slots[index].generation = 0;
    table.living[page_of(row)] &= ~bit_of(row);
    --table.count;
    table.has_changed_shape = true;
    ++store.removals;
    mark(store.changed_slots, index);
    table.free_slots[table.free_count++] = index;
    if (store.open_loops == 0) table.usable_count = table.free_count;
    if (table.column_count > 64) leave_later_columns(table, index, row);
}

/// From the leaves up, without recursion, since a chain may be of any length.
[[gnu::noinline]] static void free_family(World& world, int root) {
    EntityTable& table = world.entities;
    for (int index = root;;) {
        while (table.details[index].first_child >= 0) index = table.details[index].first_child;
        const int parent = table.details[index].parent;
        detach_child(table, index);
        remove_labels(world, index);
        table.has_details[page_of(index)] &= ~bit_of(index);
        free_slot(table, index);
        if (index == root) return;
        index = parent;
    }
}

[[gnu::flatten]] bool despawn(World& world, Entity entity) {
    EntityTable& table = world.entities;
    if (!find_slot(table, entity)) return false;
    if (table.has_details[page_of(entity.index)] & bit_of(entity.index)) {
        free_family(world, entity.index);
    } else {
        free_slot(table, entity.index);
    }
    return true;
}

void despawn_all_but_persistent(World& world) {
    const EntityTable& table = world.entities;
    Scratch scratch;
    const Span<int> doomed = push_array<int>(scratch, table.count);
    int count = 0;
    for (int index = 0; index < table.slot_count; ++index) {
        const EntityDetails& details = details_at(table, index);
        if (table.slots[index].generation && details.parent < 0 && !details.is_persistent) doomed[count++] = index;
    }
    const int roots = count;
    int spared = table.count;  // These are listed from the other end.
    for (int i = 0; i < count; ++i) {
        visit_children(table, doomed[i],
                       [&](int child) { doomed[table.details[child].is_persistent ? --spared : count++] = child; });
    }
    for (int i = spared; i < doomed.count; ++i) set_parent(world, handle_at(table, doomed[i]), {});
    // Last first, so that the next level takes the slots in their order.
    for (int i = roots - 1; i >= 0; --i) despawn(world, handle_at(table, doomed[i]));
}

bool is_alive(const World& world, Entity entity) { return find_slot(world.entities, entity) != nullptr; }
int entity_count(const World& world) { return world.entities.count; }

void set_persistent(World& world, Entity entity, bool persistent) {
    edit_details(world.entities, living_index(world.entities, entity)).is_persistent = persistent;
}
bool is_persistent(const World& world, Entity entity) {
    return details_at(world.entities, living_index(world.entities, entity)).is_persistent;
}

void set_flags(World& world, Entity entity, uint32_t flags) {
    edit_details(world.entities, living_index(world.entities, entity)).flags = flags;
}
uint32_t flags_of(const World& world, Entity entity) {
    return details_at(world.entities, living_index(world.entities, entity)).flags;
}

}  // namespace rondo
