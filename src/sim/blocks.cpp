#include "sim/blocks.h"

#include "sim/simulation.h"

namespace rondo {

// A handle's index holds the lifetime in its low bit, and the place in that lifetime's stack above it.
static int block_index(int lifetime, int place) { return place << 1 | lifetime; }

static BlockRecord& record_at(const Simulation& simulation, int index) {
    const Span<BlockRecord> records = simulation.block_records;
    return records[index & 1 ? records.count - 1 - (index >> 1) : index >> 1];
}

static const Type& type_of(const Simulation& simulation, uint64_t key) {
    const Type* type = find_type(*simulation.code.layout, key);
    if (!type) panic("the game's layout table lacks the type of an ArenaBlock; build it with debug information");
    return *type;
}

uint8_t* push_values(Arena& arena, const Type& type, int count) {
    size_t size = 0;
    if (__builtin_mul_overflow(type.size, count, &size)) size = SIZE_MAX;
    return static_cast<uint8_t*>(push_bytes(arena, size, alignment_of(type)));
}

void note_arena_tops(Simulation& simulation) {
    for (int i = 0; i < 2; ++i) simulation.world->blocks.arena_tops[i] = simulation.arenas[i].used;
}

void visit_game_values(const Simulation& simulation, Visitor<GameValues> visit) {
    visit({state_type(simulation.code), simulation.state, 1, nullptr, {}, Lifetime::Permanent});
    for (int lifetime = 0; lifetime < 2; ++lifetime) {
        for (int place = 0; place < simulation.world->blocks.counts[lifetime]; ++place) {
            const int index = block_index(lifetime, place);
            BlockRecord& record = record_at(simulation, index);
            if (record.generation == 0) continue;
            visit({type_of(simulation, record.type_key),
                   simulation.arenas[lifetime].base + record.offset,
                   record.count,
                   &record,
                   {index, record.generation},
                   static_cast<Lifetime>(lifetime)});
        }
    }
}

ArenaBlock<void> detail::push_typed_block(World& world, uint64_t type_key, int count, Lifetime lifetime) {
    Simulation& simulation = *world.simulation;
    BlockTable& table = world.blocks;
    if (count < 0) panic("push_block was asked for %d elements", count);
    if (table.counts[0] + table.counts[1] == simulation.block_records.count) {
        panic("all %d arena blocks are in use; raise memory.arena_blocks in rondo.toml",
              simulation.block_records.count);
    }
    const int stack = lifetime == Lifetime::Level;
    const Type& type = type_of(simulation, type_key);
    uint8_t* items = push_values(simulation.arenas[stack], type, count);
    construct_default(type, simulation.code.entry.types, items, count);
    note_arena_tops(simulation);

    if (++table.last_generation == 0) table.last_generation = 1;
    const int index = block_index(stack, table.counts[stack]++);
    const size_t offset = static_cast<size_t>(items - simulation.arenas[stack].base);
    record_at(simulation, index) = {type_key, offset, count, table.last_generation};
    return {index, table.last_generation};
}

bool detail::is_block_alive(const World& world, ArenaBlock<void> block) {
    return block && block.index >= 0 && block.index >> 1 < world.blocks.counts[block.index & 1] &&
           record_at(*world.simulation, block.index).generation == block.generation;
}

Span<uint8_t> detail::typed_block_items(const World& world, ArenaBlock<void> block, uint64_t type_key) {
    if (!block) return {};
    if (!is_block_alive(world, block)) panic("an ArenaBlock is stale: its arena was cleared; ask is_alive first");
    const Simulation& simulation = *world.simulation;
    const BlockRecord& record = record_at(simulation, block.index);
    if (record.type_key != type_key && &type_of(simulation, record.type_key) != &type_of(simulation, type_key)) {
        panic("an ArenaBlock<%s> names a block of %s", type_of(simulation, type_key).name,
              type_of(simulation, record.type_key).name);
    }
    return {simulation.arenas[block.index & 1].base + record.offset, record.count};
}

void clear_level_arena(World& world) {
    world.blocks.counts[1] = 0;
    resize_arena(world.simulation->arenas[1], 0);
    note_arena_tops(*world.simulation);
}

}  // namespace rondo
