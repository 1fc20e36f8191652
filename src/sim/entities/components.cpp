// Components and tags, one entity at a time.
#include <rondo/components.h>

#include "sim/entities/columns.h"

namespace rondo {

/// Only the engine's components have a copy elsewhere that must follow them.
static void mark_write(const EntityTable& table, int column, int row) {
    if (table.columns[column].kind == ColumnKind::Engine) mark(table.store->changed_rows, row);
}

static int add_keyed(World& world, int row, uint64_t key, const char* tag) {
    int column = find_column(world, key);
    if (column < 0) column = add_column(world, key, tag);
    add_row(world.entities, column, row);
    mark_write(world.entities, column, row);
    return column;
}

static bool remove_keyed(World& world, int row, uint64_t key) {
    const int column = find_column(world, key);
    if (column < 0 || !has_row(world.entities.columns[column], row)) return false;
    remove_row(world.entities, column, row);
    mark_write(world.entities, column, row);
    return true;
}

void* detail::add_keyed_component(World& world, Entity entity, uint64_t key) {
    const int row = living_slot(world.entities, entity, "add_component").row;
    return value_at(world.entities.columns[add_keyed(world, row, key, nullptr)], row);
}

bool detail::remove_keyed_component(World& world, Entity entity, uint64_t key) {
    return remove_keyed(world, living_slot(world.entities, entity, "remove_component").row, key);
}

void* detail::find_keyed_component(const World& world, Entity entity, uint64_t key, bool writes) {
    const EntityTable& table = world.entities;
    const EntitySlot* slot = find_slot(table, entity);
    const int column = find_column(world, key);
    if (!slot || column < 0 || !has_row(table.columns[column], slot->row)) return nullptr;
    if (writes) mark_write(table, column, slot->row);
    return value_at(table.columns[column], slot->row);
}

void* detail::require_keyed_component(const World& world, Entity entity, uint64_t key, bool writes) {
    if (void* value = find_keyed_component(world, entity, key, writes)) return value;
    living_slot(world.entities, entity, "component_of");
    const EntityName name = name_of(world, entity);
    panic("the entity %s%s%shas no %s; add one, or ask get_component, which may give null", name.length ? "\"" : "",
          name.text, name.length ? "\" " : "", keyed_type(world, key).name);
}

int detail::count_keyed_components(const World& world, uint64_t key) {
    const int column = find_column(world, key);
    return column < 0 ? 0 : world.entities.columns[column].count;
}

static uint64_t checked_tag_key(const char* tag, const char* function = __builtin_FUNCTION()) {
    if (!tag || !*tag) panic("%s was given %s tag", function, tag ? "an empty" : "a null");
    return tag_key(tag);
}

void add_tag(World& world, Entity entity, const char* tag) {
    add_keyed(world, living_slot(world.entities, entity).row, checked_tag_key(tag), tag);
}

bool remove_tag(World& world, Entity entity, const char* tag) {
    return remove_keyed(world, living_slot(world.entities, entity).row, checked_tag_key(tag));
}

bool has_tag(const World& world, Entity entity, const char* tag) {
    return detail::find_keyed_component(world, entity, checked_tag_key(tag), false) != nullptr;
}

int count_tagged(const World& world, const char* tag) {
    return detail::count_keyed_components(world, checked_tag_key(tag));
}

Span<EntityName> tags_of(Scratch& scratch, const World& world, Entity entity) {
    const EntityTable& table = world.entities;
    const int row = living_slot(table, entity).row;
    int count = 0;
    visit_row_columns(table, row, [&](int column) { count += table.columns[column].kind == ColumnKind::Tag; });
    Span<EntityName> tags = push_array<EntityName>(scratch, count);
    tags.count = 0;
    visit_row_columns(table, row, [&](int index) {
        const ComponentColumn& column = table.columns[index];
        if (column.kind != ColumnKind::Tag) return;
        int place = tags.count++;
        for (; place > 0 && column.tag < tags[place - 1]; --place) tags[place] = tags[place - 1];
        tags[place] = column.tag;
    });
    return tags;
}

}  // namespace rondo
