#include "sim/migrate.h"

#include <string.h>

#include "layout/migration.h"

namespace rondo {
namespace {

/// The new form of the game's struct or of one block, waiting in the workspace.
struct Converted {
    const Type* type = nullptr;  ///< Null for a block whose type is gone.
    uint8_t* items = nullptr;
    int count = 0;
    BlockRecord* record = nullptr;
    int arena = 0;
};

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
            *values.record = {};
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
    note_arena_tops(simulation);
}

}  // namespace

bool migrate_simulation(Simulation& simulation, const GameCode& code, Arena& workspace, ChangeSummary& changes,
                        Error& error) {
    clear(changes);
    if (simulation.code.entry.state_key == code.entry.state_key &&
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

    bool accepted = true;
    visit_game_values(simulation, [&](const GameValues& old) {
        if (!accepted) return;
        const Type* type = old.record ? find_block_type(migration, old.type, old.block) : &state_type(code);
        Converted& values =
            all.items[all.count++] = {type, nullptr, old.count, old.record, static_cast<int>(old.lifetime)};
        if (!type || !(accepted = check_room(simulation, {&values, 1}, error))) return;
        values.items = push_values(workspace, *type, old.count);
        construct_default(*type, code.entry.types, values.items, old.count);
        accepted = migrate_value(migration, old.type, old.items, *type, values.items, old.count, error);
    });
    if (!accepted || !check_room(simulation, all, error)) return false;

    move_in(simulation, all);
    append(changes, describe_changes(migration));
    simulation.code = code;
    resize_arena(workspace, 0);
    trim_arena(workspace);
    return true;
}

}  // namespace rondo
