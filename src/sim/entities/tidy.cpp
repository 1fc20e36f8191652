// Bringing alike entities together, so that loops get long batches and components need few pages.
#include <rondo/debug.h>
#include <string.h>

#include "sim/entities/columns.h"
#include "sim/entities/upkeep.h"

namespace rondo {

// These decide the order of loops, which recordings depend on, so they never change.
static constexpr int fewest_rows = 256;
static constexpr int ticks_between_looks = 8;
static constexpr int breaks_worth_a_row = 4;  ///< Sorting one row costs about as much as crossing this many breaks.

static int count_runs(RowMask rows) { return __builtin_popcountll(rows & ~(rows << 1)); }

/// How many more batches, or empty pages, there are than there need be.
static int count_breaks(const EntityTable& table) {
    int64_t breaks = -pages_for(table.count);
    for (int page = 0; page < pages_for(table.row_count); ++page) breaks += max(count_runs(table.living[page]), 1);
    for (const ComponentColumn& column : columns_of(table)) {
        for (int page = 0; page < column.page_count; ++page) breaks += count_runs(column.pages[page].rows);
        breaks -= pages_for(column.count);
    }
    return static_cast<int>(min(breaks, int64_t{INT32_MAX}));
}

template <class Visit>
static void visit_living_rows(const EntityTable& table, Visit visit) {
    for (int page = 0; page < pages_for(table.row_count); ++page) visit_rows(page, table.living[page], visit);
}

namespace {

/// The rows that have the same columns.
struct Kind {
    uint64_t signature = 0;
    int count = 0;
    int next_row = -1;
};

}  // namespace

/// Kinds come in the order of their first rows, and keep the order of theirs, so a tidy table stays as it is.
static Span<int> plan_rows(const EntityTable& table, Arena& workspace) {
    // Kinds that share a place are only mixed together, as they were before.
    constexpr int places = 4096;
    constexpr int most_probes = 16;
    const Span<Kind> kinds = push_array<Kind>(workspace, places);
    const Span<int> new_rows = push_array<int>(workspace, table.row_count);
    visit_living_rows(table, [&](int row) {
        uint64_t signature = 0;
        for (int word = 0; word < signature_words(table); ++word)
            signature = (signature ^ signature >> 32 ^ signature_array(table, word)[table.entities[row].index]) *
                        0x9e3779b97f4a7c15;
        int place = static_cast<int>(signature / (UINT64_MAX / places + 1));
        for (int i = 0; i < most_probes && kinds[place].count && kinds[place].signature != signature; ++i)
            place = (place + 1) % places;
        if (kinds[place].count++ == 0) kinds[place].signature = signature;
        new_rows[row] = place;
    });
    int taken = 0;
    visit_living_rows(table, [&](int row) {
        Kind& kind = kinds[new_rows[row]];
        if (kind.next_row < 0) {
            kind.next_row = taken;
            taken += kind.count;
        }
        new_rows[row] = kind.next_row++;
    });
    return new_rows;
}

template <class T>
static void move_rows(const EntityTable& table, T* array, Span<const int> new_rows, Arena& workspace) {
    const size_t top = workspace.used;
    const size_t size = sizeof(T) * static_cast<size_t>(table.count);
    T* sorted = reinterpret_cast<T*>(push_uninitialized(workspace, size, alignof(T)));
    visit_living_rows(table, [&](int row) { sorted[new_rows[row]] = array[row]; });
    memcpy(array, sorted, size);
    resize_arena(workspace, top);
}

/// Free slots give up their rows, and those at the end go altogether.
static void relink_slots(EntityTable& table) {
    for (int row = 0; row < table.row_count; ++row) table.slots[table.entities[row].index].row = row;
    while (table.slot_count > 0 && !table.slots[table.slot_count - 1].generation) --table.slot_count;
    table.free_count = 0;
    for (int index = table.slot_count - 1; index >= 0; --index) {
        if (table.slots[index].generation) continue;
        table.slots[index].row = -1;
        table.free_slots[table.free_count++] = index;
    }
    table.usable_count = table.free_count;
}

static void tidy_rows(EntityTable& table) {
    RONDO_PROFILE("tidy entities");
    Arena& workspace = table.store->workspace;
    settle_row_marks(table);

    const Span<const int> new_rows = plan_rows(table, workspace);
    move_rows(table, table.entities, new_rows, workspace);
    move_rows(table, table.positions.current, new_rows, workspace);
    move_rows(table, table.scales.current, new_rows, workspace);
    move_rows(table, table.rotations.current, new_rows, workspace);
    const Span<PackedColumn> packed = push_array<PackedColumn>(workspace, table.column_count);
    for (int index = 0; index < packed.count; ++index) {
        packed[index] = pack_column(table.columns[index], workspace);
        for (int& row : packed[index].rows) row = new_rows[row];
    }

    table.row_count = table.count;
    for (int row = 0; row < table.count; row += page_rows) {
        table.living[page_of(row)] = mask_of({row, min(page_rows, table.count - row)});
        table.upright[page_of(row)] = 0;
    }
    relink_slots(table);
    refill_columns(table, packed);
    resize_arena(workspace, 0);
    trim_arena(workspace);
}

void tidy_rows_if_worthwhile(EntityTable& table, int64_t tick) {
    if (!table.has_changed_shape || table.row_count < fewest_rows || tick % ticks_between_looks != 0) return;
    // Waiting until disorder has cost as much as a tidy would is never more than twice as dear as knowing the future.
    table.untidiness += int64_t{ticks_between_looks} * max(count_breaks(table) - table.settled_breaks, 0);
    if (table.untidiness < int64_t{breaks_worth_a_row} * table.row_count) return;
    tidy_rows(table);
    table.has_changed_shape = false;
    table.settled_breaks = count_breaks(table);
    table.untidiness = 0;
}

}  // namespace rondo
