// What has happened to entities that may have moved a collider or changed its shape.
#pragma once

#include <rondo/components.h>

#include "sim/entities/store.h"

namespace rondo {

/// Loops over many entities gain from large pages, and a game that has few should not pay for one.
void prefer_large_pages_when_crowded(void* array, size_t size);

inline constexpr uint64_t collider_key = detail::hash_name("Collider");

// A game can write through a reference long after it got it, and may have made a query in between. So the latest
// loans are read again for every query, and all of a tick's loans at its end.

inline void lend_colliders(EntityStore& store, RowRun run) {
    mark_page(store.colliders.reshaped_rows, page_of(run.first), mask_of(run));
    mark_page(store.colliders.lent_rows, page_of(run.first), mask_of(run));
}

inline void lend_collider(EntityStore& store, int row) {
    ColliderMarks& marks = store.colliders;
    lend_colliders(store, {row, 1});
    for (const Loan& loan : marks.latest_loans) {
        if (loan.run.count && loan.run.first == row) return;
    }
    marks.latest_loans[marks.loan_count++ % ColliderMarks::kept_loans] = {{row, 1}, true};
}

/// The batch of the innermost loop, which is lent until the next one or the end of the loop.
inline Loan& batch_loan(EntityStore& store) {
    return store.colliders.batch_loans[static_cast<unsigned>(store.open_loops) % ColliderMarks::kept_loans];
}

inline void lend_batch(EntityStore& store, RowRun run, bool reshapes) {
    Loan& loan = batch_loan(store);
    loan = {run, reshapes || (loan.reshapes && loan.run.first == run.first)};
}

/// At the end of a tick.
void recall_collider_loans(EntityStore& store);

/// Stops keeping marks, so that everything counts as changed.
void forget_collider_marks(EntityStore& store);

inline bool has_collider_changes(const EntityStore& store) {
    const ColliderMarks& marks = store.colliders;
    return marks.is_all_changed ||
           (store.changed_rows.page_count | store.changed_slots.page_count | marks.moved_rows.page_count |
            marks.reshaped_rows.page_count | marks.slots.page_count);
}

struct ColliderChanges {
    bool is_everything = false;  ///< Forget every collider: `indices` then has all there are.
    Span<const int> indices;     ///< Of entities that may have changed in any way, come or gone.
    Span<const PageRows> moved;  ///< The rows of colliders whose own positions may have changed.
};

/// Since the last call, in time proportional to it. It is good until the next call. Unless some collider
/// `has_parent`, the rows of other entities are passed over a page at a time.
ColliderChanges take_collider_changes(const EntityTable& table, const ComponentColumn& colliders, bool has_parent);

}  // namespace rondo
