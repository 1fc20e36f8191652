#include "sim/entities/migration.h"

#include <stdio.h>
#include <string.h>

namespace rondo {

/// Two columns never come to share a type.
static const Type* find_successor(const World& world, const Migration& migration, const Type& old,
                                  Span<const ConvertedColumn> earlier) {
    const Type* type = find_block_type(migration, old, {});
    if (!type) return nullptr;
    const bool is_renamed = strcmp(type->name, old.name) != 0;
    if (is_renamed && find_type_named(*world.simulation->code.layout, type->name)) return nullptr;
    for (const ConvertedColumn& column : earlier) {
        if (column.type == type) return nullptr;
    }
    return type;
}

static bool convert_values(ConvertedColumn& column, const GameCode& code, Migration& migration, Arena& workspace,
                           Error& error) {
    const Type& type = *column.type;
    if (same_layout(*column.old_type, type)) return true;
    if (!find_record(type, code.entry.types)) {
        return fail(error, "%s has changed, but its defaults are not in the build; use it as a component somewhere",
                    type.name);
    }
    const uint8_t* old_values = column.packed.values;
    const int count = column.packed.rows.count;
    column.packed.values = push_values(workspace, type, count);
    construct_default(type, code.entry.types, column.packed.values, count);
    return migrate_value(migration, *column.old_type, old_values, type, column.packed.values, count, error);
}

/// Moves `top` past the pages that the column will have, with values of this size.
static void add_room(size_t& top, const ComponentColumn& column, size_t size) {
    for (int page = 0; page < column.page_count; ++page) {
        if (column.pages[page].rows) top = align_up(top, alignment_of({.size = size})) + page_rows * size;
    }
}

bool convert_components(const World& world, const GameCode& code, Migration& migration, Arena& workspace,
                        Span<ConvertedColumn>& converted, Error& error) {
    const EntityTable& table = world.entities;
    const Arena& arena = table.store->values;
    converted = push_array<ConvertedColumn>(workspace, table.column_count);
    size_t top = 0;
    for (int index = 0; index < table.column_count; ++index) {
        const ComponentColumn& old = table.columns[index];
        ConvertedColumn& column = converted[index];
        if (old.kind == ColumnKind::Game) {
            column.old_type = column_type(world, old);
            column.type = find_successor(world, migration, *column.old_type, {converted.items, index});
        }
        column.packed = pack_column(old, workspace);
        if (column.old_type && !column.type) continue;
        add_room(top, old, column.type ? column.type->size : old.size);
        if (top > arena.capacity)
            return fail(error, "the components do not fit %s memory; raise %s in rondo.toml", arena.name,
                        arena.setting);
        if (column.type && !convert_values(column, code, migration, workspace, error)) return false;
    }
    return true;
}

static void note_dropped(ChangeSummary& changes, const ConvertedColumn& column) {
    const int count = column.packed.rows.count;
    if (count == 0) return;
    char note[256];
    snprintf(note, sizeof note, "%sdropped %d %s of %s", changes.length ? ", " : "", count,
             count == 1 ? "component" : "components", column.old_type->name);
    append(changes, note);
}

void move_components_in(World& world, Span<const ConvertedColumn> converted, Arena& workspace, ChangeSummary& changes) {
    EntityTable& table = world.entities;
    const Span<PackedColumn> kept = push_array<PackedColumn>(workspace, converted.count);
    table.column_count = 0;
    for (int index = 0; index < converted.count; ++index) {
        const ConvertedColumn& source = converted[index];
        if (source.old_type && !source.type) {
            note_dropped(changes, source);
            continue;
        }
        kept[table.column_count] = source.packed;
        ComponentColumn& column = table.columns[table.column_count++] = table.columns[index];
        if (!source.type) continue;
        column.key = source.type->key;
        column.size = source.type->size;
    }
    refill_columns(table, kept);
    adopt_entity_table(table);
}

}  // namespace rondo
