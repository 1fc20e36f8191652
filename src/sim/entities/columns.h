// Finding the column of a component's type, and putting rows in and out of it.
#pragma once

#include "sim/entities/store.h"
#include "sim/world.h"

namespace rondo {

inline Span<ComponentColumn> columns_of(const EntityTable& table) { return {table.columns, table.column_count}; }

/// It differs from the key of an engine's component of that name.
constexpr uint64_t tag_key(const char* tag) { return ~detail::hash_name(tag); }

/// Null for a tag.
const Type* column_type(const World& world, const ComponentColumn& column);

/// Of one of the engine's components or of the game's types. A key that is neither stops the game.
const Type& keyed_type(const World& world, uint64_t key);

int search_for_column(const World& world, uint64_t key);

/// -1 if no entity has had one yet.
inline int find_column(const World& world, uint64_t key) {
    const ColumnCache& cache = world.entities.store->cache;
    const size_t place = key % ColumnCache::size;
    return cache.keys[place] == key ? cache.columns[place] : search_for_column(world, key);
}

/// For a key that has none. `tag` is null for a component.
int add_column(World& world, uint64_t key, const char* tag);

inline bool has_row(const ComponentColumn& column, int row) {
    return page_of(row) < column.page_count && (column.pages[page_of(row)].rows & bit_of(row));
}

inline uint8_t* value_at(const ComponentColumn& column, int row) {
    return column.pages[page_of(row)].values + place_in_page(row) * column.size;
}

/// Makes sure that the page exists, with room for its values.
void open_page(EntityTable& table, ComponentColumn& column, int page);

/// Does nothing if the row is there. A new value is uninitialised.
inline void add_row(EntityTable& table, int index, int row) {
    ComponentColumn& column = table.columns[index];
    const int page = page_of(row);
    if (page >= column.page_count || !column.pages[page].values) open_page(table, column, page);
    column.count += !(column.pages[page].rows & bit_of(row));
    column.pages[page].rows |= bit_of(row);
    signature_array(table, page_of(index))[row] |= bit_of(index);
    table.has_changed_shape = true;
}

/// The row must be there.
inline void remove_row(EntityTable& table, int index, int row) {
    ComponentColumn& column = table.columns[index];
    --column.count;
    column.pages[page_of(row)].rows &= ~bit_of(row);
    signature_array(table, page_of(index))[row] &= ~bit_of(index);
    table.has_changed_shape = true;
    ++table.store->removals;
}

/// Visits the index of each column that the row is in, which may be taken out of it meanwhile.
template <class Visit>
void visit_row_columns(const EntityTable& table, int row, Visit visit) {
    for (int word = 0; word < signature_words(table); ++word)
        visit_rows(word, signature_array(table, word)[row], visit);
}

struct ComponentRun {
    const Type& type;
    uint8_t* values;
    int count;
};

/// Visits every component, the engine's too, by column and then by row.
void visit_component_runs(const World& world, Visitor<ComponentRun> visit);

/// A copy of a column's values with no gaps, which may be changed before it goes back.
struct PackedColumn {
    Span<int> rows;
    uint8_t* values = nullptr;
};

PackedColumn pack_column(const ComponentColumn& column, Arena& workspace);

/// Empties every column, and fills it from the copy in its place, with its pages side by side.
void refill_columns(EntityTable& table, Span<const PackedColumn> packed);

}  // namespace rondo
