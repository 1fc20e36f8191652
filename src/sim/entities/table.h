// How entities are stored.
//
// A handle names a slot, and the slot names a row. Transforms and every component are arrays by row, so
// they are in step whatever has come and gone, and a loop only has to AND a few masks to find its rows.
// Rows stand still during a tick. Between ticks, tidy.cpp brings alike entities together.
#pragma once

#include <rondo/entity.h>

namespace rondo {

struct EntityStore;

/// A page is as many rows as one mask has bits.
using RowMask = uint64_t;
inline constexpr int page_rows = 64;

constexpr int page_of(int row) { return static_cast<int>(static_cast<unsigned>(row) / page_rows); }
constexpr unsigned place_in_page(int row) { return static_cast<unsigned>(row) % page_rows; }
constexpr RowMask bit_of(int row) { return RowMask{1} << place_in_page(row); }
constexpr int pages_for(int rows) { return page_of(rows + page_rows - 1); }

/// Rows that follow one another within a page.
struct RowRun {
    int first = 0;
    int count = 0;
};

constexpr RowMask mask_of(RowRun run) { return UINT64_MAX >> (page_rows - run.count) << place_in_page(run.first); }

/// `rows` must not be empty.
constexpr RowRun first_run(int page, RowMask rows) {
    const int start = __builtin_ctzll(rows);
    const RowMask after = ~(rows >> start);
    return {page * page_rows + start, after ? __builtin_ctzll(after) : page_rows};
}

template <class Visit>
void visit_rows(int page, RowMask rows, Visit visit) {
    for (; rows; rows &= rows - 1) visit(page * page_rows + __builtin_ctzll(rows));
}

template <class Visit>
void visit_runs(int page, RowMask rows, Visit visit) {
    while (rows) {
        const RowRun run = first_run(page, rows);
        rows &= ~mask_of(run);
        visit(run);
    }
}

/// Indices of slots, or -1.
struct RingLinks {
    int next = -1;
    int previous = -1;
};

enum class LabelKind { Name, Identity };

struct EntitySlot {
    uint32_t generation = 0;  ///< 0 while the slot is free.
    int row = -1;             ///< A free slot keeps its row for the next entity, until the rows are tidied.
};

/// What most entities leave as it starts, and so never touch. It has no padding, so it is hashed as it is.
struct EntityDetails {
    int parent = -1;
    int first_child = -1;
    RingLinks siblings = {};
    uint32_t flags = 0;
    bool is_visible = true;
    bool is_persistent = false;
    bool has_label[2] = {};  ///< By `LabelKind`.
    VisibilitySets sets = 0;
};

inline constexpr EntityDetails default_details;

/// One part of every transform. A tick's first write to a row saves what it held.
template <class T>
struct Track {
    T* current = nullptr;
    T* previous = nullptr;  ///< Means something only where `moved` is set.
    RowMask* moved = nullptr;
};

struct ColumnPage {
    RowMask rows = 0;
    uint8_t* values = nullptr;  ///< Room for a whole page, from when the first row needs it.
};

enum class ColumnKind : uint8_t { Game, Engine, Tag };

/// All the components of one type. A tag is a column whose values have no size.
struct ComponentColumn {
    uint64_t key = 0;
    size_t size = 0;
    ColumnPage* pages = nullptr;
    int page_count = 0;
    int count = 0;
    ColumnKind kind = ColumnKind::Game;
    EntityName tag = {};
};

struct LabelBucket {
    uint32_t hash = 0;
    int first = -1;  ///< The oldest in the ring of the entities that share this label.
};

/// A hash table with linear probing, which uses more of its room as it fills.
struct LabelIndex {
    LabelBucket* buckets = nullptr;
    int size = 0;
    int count = 0;
};

/// The pointers are the same for the whole run, so snapshots may hold them. What lies past a count is rubbish.
struct EntityTable {
    EntityStore* store = nullptr;
    int capacity = 0;
    int count = 0;
    uint32_t last_generation = 0;

    int slot_count = 0;
    EntitySlot* slots = nullptr;
    EntityDetails* details = nullptr;
    RowMask* has_details = nullptr;
    uint64_t* signatures = nullptr;  ///< For each 64 columns, an array by slot of those that the entity is in.

    int* free_slots = nullptr;
    int free_count = 0;
    /// The rest were freed in a loop that is still open, and wait so that no newcomer takes a row of its batch.
    int usable_count = 0;

    int row_count = 0;
    RowMask* living = nullptr;
    RowMask* cuts = nullptr;     ///< Spawned or teleported in this tick, and so not interpolated.
    RowMask* upright = nullptr;  ///< Known to hold the default scale and rotation, which a spawn need not write again.
    Entity* entities = nullptr;
    Track<Vec3> positions;
    Track<Vec3> scales;
    Track<Quat> rotations;

    ComponentColumn* columns = nullptr;
    ColumnPage* column_pages = nullptr;
    int column_count = 0;
    size_t values_top = 0;  ///< So that a snapshot says how far the components' arena was filled.

    LabelIndex labels[2];  ///< By `LabelKind`.
    VisibilitySets shown_sets = all_visibility_sets;

    bool has_changed_shape = false;  ///< Whether a row has joined or left anything since the last tidy.
    int settled_breaks = 0;          ///< Those that the last tidy left.
    int64_t untidiness = 0;          ///< The breaks that loops have had to cross since then.
};

inline int signature_words(const EntityTable& table) { return (table.column_count + 63) / 64; }

inline uint64_t* signature_array(const EntityTable& table, int word) {
    return table.signatures + static_cast<size_t>(word) * static_cast<size_t>(table.capacity);
}

/// Null for a null or stale handle.
inline EntitySlot* find_slot(const EntityTable& table, Entity entity) {
    if (static_cast<unsigned>(entity.index) >= static_cast<unsigned>(table.slot_count) || !entity) return nullptr;
    EntitySlot* slot = table.slots + entity.index;
    return slot->generation == entity.generation ? slot : nullptr;
}

[[noreturn]] void report_dead_entity(Entity entity, const char* function);

/// A null or stale handle stops the game, with the name of the function that was given it.
inline EntitySlot& living_slot(const EntityTable& table, Entity entity, const char* function = __builtin_FUNCTION()) {
    EntitySlot* slot = find_slot(table, entity);
    if (!slot) report_dead_entity(entity, function);
    return *slot;
}

inline const EntityDetails& details_at(const EntityTable& table, int index) {
    return table.has_details[page_of(index)] & bit_of(index) ? table.details[index] : default_details;
}

inline EntityDetails& edit_details(const EntityTable& table, int index) {
    table.details[index] = details_at(table, index);
    table.has_details[page_of(index)] |= bit_of(index);
    return table.details[index];
}

/// Like `living_slot`.
inline int living_index(const EntityTable& table, Entity entity, const char* function = __builtin_FUNCTION()) {
    living_slot(table, entity, function);
    return entity.index;
}

/// Null for -1.
inline Entity handle_at(const EntityTable& table, int index) {
    return index < 0 ? Entity{} : Entity{index, table.slots[index].generation};
}

/// Puts `index` last in the ring that starts at `first`. `links_of` gives a slot's `RingLinks`.
template <class LinksOf>
void join_ring(int& first, int index, LinksOf links_of) {
    if (first < 0) links_of(first = index).previous = index;
    const int last = links_of(first).previous;
    links_of(index) = {first, last};
    links_of(last).next = links_of(first).previous = index;
}

template <class LinksOf>
void leave_ring(int& first, int index, LinksOf links_of) {
    const RingLinks links = links_of(index);
    links_of(links.previous).next = links.next;
    links_of(links.next).previous = links.previous;
    links_of(index) = {};
    if (first == index) first = links.next == index ? -1 : links.next;
}

template <class Visit>
void visit_children(const EntityTable& table, int parent, Visit visit) {
    const int first = details_at(table, parent).first_child;
    for (int child = first; child >= 0;) {
        visit(child);
        child = table.details[child].siblings.next;
        if (child == first) break;
    }
}

}  // namespace rondo
