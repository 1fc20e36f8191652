#include "sim/migrate.h"

#include <stdio.h>
#include <string.h>

#include "layout/migration.h"
#include "sim/entities/migration.h"

namespace rondo {
namespace {

/// The new form of the game's struct or of one block, waiting in the workspace.
struct Converted {
    const Type* old_type = nullptr;
    const Type* type = nullptr;  ///< Null for a block whose type is gone.
    uint8_t* items = nullptr;
    int count = 0;
    BlockRecord* record = nullptr;
    ArenaBlock<void> block = {};
    int arena = 0;
};

/// A block can be carried over only if the new build can find its type, and give new fields their defaults.
bool check_block_type(const GameCode& code, const Converted& values, Error& error) {
    const Type& type = *values.type;
    const Type* found = find_type(*code.layout, type.key);
    const bool has_defaults = same_layout(*values.old_type, type) || find_record(type, code.entry.types);
    return (found && same_layout(*found, type) && has_defaults) ||
           fail(error,
                "%s has changed, but its defaults are not in the build; define it in a file that has an ArenaBlock<%s>",
                type.name, type.name);
}

/// A block may go with its type only if no handle to it is left.
bool check_handles(const Simulation& simulation, Span<const Converted> all, Span<const ConvertedColumn> columns,
                   Arena& workspace, Error& error) {
    const Span<const Converted*> by_index = push_array<const Converted*>(workspace, 2 * simulation.block_records.count);
    for (const Converted& values : all) {
        if (!values.type) by_index[values.block.index] = &values;
    }
    bool is_sound = true;
    const auto check_holders = [&](const Type* type, uint8_t* items, int count) {
        if (!type) return;
        visit_blocks(*type, items, count, [&](const BlockSlot& slot) {
            if (!is_sound || !detail::is_block_alive(*simulation.world, slot.block) || !by_index[slot.block.index])
                return;
            is_sound = fail(error,
                            "%s holds a block of %s, but the game no longer defines the type of its elements; define "
                            "it, or remove the field",
                            spell_path(slot.path).text, by_index[slot.block.index]->old_type->name);
        });
    };
    for (const Converted& values : all) check_holders(values.type, values.items, values.count);
    for (const ConvertedColumn& column : columns)
        check_holders(column.type, column.packed.values, column.packed.rows.count);
    return is_sound;
}

void note_dropped_blocks(ChangeSummary& changes, Span<const Converted> all) {
    int count = 0;
    const Type* first = nullptr;
    bool are_alike = true;
    for (const Converted& values : all) {
        if (values.type) continue;
        if (count++ == 0) first = values.old_type;
        are_alike &= first == values.old_type;
    }
    if (!first) return;
    char note[256];
    snprintf(note, sizeof note, "%sdropped %d %s of %s%s", changes.length ? ", " : "", count,
             count == 1 ? "block" : "blocks", first->name, are_alike ? "" : " and other types");
    append(changes, note);
}

bool check_room(const Simulation& simulation, Span<const Converted> all, Error& error) {
    size_t tops[2] = {static_cast<size_t>(simulation.state - simulation.arenas[0].base), 0};
    for (const Converted& values : all) {
        if (!values.type) continue;
        const Arena& arena = simulation.arenas[values.arena];
        size_t& top = tops[values.arena];
        top = align_up(top, alignment_of(*values.type)) + values.type->size * static_cast<size_t>(values.count);
        if (top > arena.capacity) {
            return fail(error, "%s does not fit %s memory; raise %s in rondo.toml", values.type->name, arena.name,
                        arena.setting);
        }
    }
    return true;
}

void move_in(Simulation& simulation, Span<const Converted> all) {
    resize_arena(simulation.arenas[0], static_cast<size_t>(simulation.state - simulation.arenas[0].base));
    resize_arena(simulation.arenas[1], 0);
    for (const Converted& values : all) {
        if (!values.type) {
            detail::free_any_block(*simulation.world, values.block);
            continue;
        }
        Arena& arena = simulation.arenas[values.arena];
        uint8_t* items = push_uninitialized(arena, values.type->size * static_cast<size_t>(values.count),
                                            alignment_of(*values.type));
        visit_used_ranges(*values.type, values.items, values.count, [&](const ByteRange& range) {
            memcpy(items + range.offset, values.items + range.offset, range.size);
        });
        if (!values.record) continue;
        values.record->type_key = values.type->key;
        values.record->offset = static_cast<size_t>(items - arena.base);
    }
    for (BlockList& list : simulation.world->blocks.lists) list.freed_bytes = 0;
    note_arena_tops(simulation);
}

}  // namespace

bool migrate_simulation(Simulation& simulation, const GameCode& code, Arena& workspace, ChangeSummary& changes,
                        Error& error) {
    clear(changes);
    warn_of_stray_text(simulation, code.readable);
    const Levels& levels = simulation.world->levels;
    const detail::LevelRecord* level = find_level(code, levels.current.name);
    if (levels.state && !level)
        return fail(error, "it is in the level \"%s\", which the new code lacks", levels.current.name.text);
    const Type* level_type = level ? find_type(*code.layout, level->state_key) : nullptr;
    bool has_level_key = true;
    visit_block(simulation, levels.state, [&](const GameValues& values) {
        has_level_key = find_type(*code.layout, values.record->type_key) == level_type;
    });
    if (has_level_key && simulation.code.entry.state_key == code.entry.state_key &&
        same_layouts(*simulation.code.layout, *code.layout)) {
        simulation.code = code;
        return true;
    }

    resize_arena(workspace, 0);
    trim_arena(workspace);
    Migration& migration =
        plan_migration(workspace, state_type(simulation.code), *code.layout, state_type(code), code.entry.types);
    const int* block_counts = simulation.world->blocks.counts;
    Span<Converted> all = push_array<Converted>(workspace, 1 + block_counts[0] + block_counts[1]);
    all.count = 0;
    Span<ConvertedColumn> columns;

    bool accepted = true;
    visit_arena_values(simulation, [&](const GameValues& old) {
        if (!accepted) return;
        const Type* type = !old.record                 ? &state_type(code)
                           : old.block == levels.state ? level_type
                                                       : find_block_type(migration, old.type, old.block);
        Converted& values = all.items[all.count++] = {
            &old.type, type, nullptr, old.count, old.record, old.block, static_cast<int>(old.lifetime)};
        if (!type) return;
        accepted =
            (!old.record || check_block_type(code, values, error)) && check_room(simulation, {&values, 1}, error);
        if (!accepted) return;
        values.items = push_values(workspace, *type, old.count);
        construct_default(*type, code.entry.types, values.items, old.count);
        accepted = migrate_value(migration, old.type, old.items, *type, values.items, old.count, error);
        // Like the game's struct, a component has a say in the new type of a block that it holds.
        if (accepted && &values == all.items)
            accepted = convert_components(*simulation.world, code, migration, workspace, columns, error);
    });
    if (!accepted || !check_handles(simulation, all, columns, workspace, error) || !check_room(simulation, all, error))
        return false;

    move_in(simulation, all);
    append(changes, describe_changes(migration));
    note_dropped_blocks(changes, all);
    move_components_in(*simulation.world, columns, workspace, changes);
    simulation.code = code;
    resize_arena(workspace, 0);
    trim_arena(workspace);
    return true;
}

}  // namespace rondo
