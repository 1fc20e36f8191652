// From the marks that writes leave to the list of what must be drawn anew.
#include "sim/entities/scene.h"
#include "sim/entities/upkeep.h"

namespace rondo {

template <class Visit>
static void visit_marks(const Marks& marks, Visit visit) {
    for (const int page : Span(marks.pages, marks.page_count)) visit_rows(page, marks.masks[page], visit);
}

void clear_marks(Marks& marks) {
    while (marks.page_count > 0) marks.masks[marks.pages[--marks.page_count]] = 0;
}

void settle_row_marks(const EntityTable& table) {
    EntityStore& store = *table.store;
    visit_marks(store.changed_rows, [&](int row) { mark(store.changed_slots, table.entities[row].index); });
    clear_marks(store.changed_rows);
}

static int list_living(const EntityTable& table, int* list) {
    int count = 0;
    for (int index = 0; index < table.slot_count; ++index) {
        if (table.slots[index].generation) list[count++] = index;
    }
    return count;
}

static int list_marked_with_descendants(const EntityTable& table, int* list) {
    Marks& marks = table.store->changed_slots;
    int count = 0;
    settle_row_marks(table);
    visit_marks(marks, [&](int index) { list[count++] = index; });
    for (int i = 0; i < count; ++i) {
        if (list[i] >= table.slot_count) continue;
        visit_children(table, list[i], [&](int child) {
            if (marks.masks[page_of(child)] & bit_of(child)) return;
            mark(marks, child);
            list[count++] = child;
        });
    }
    return count;
}

EntityChanges take_entity_changes(const World& world) {
    const EntityTable& table = world.entities;
    EntityStore& store = *table.store;
    const bool is_everything = store.is_all_changed;
    const int count =
        is_everything ? list_living(table, store.changes) : list_marked_with_descendants(table, store.changes);
    store.is_all_changed = false;
    clear_marks(store.changed_rows);
    clear_marks(store.changed_slots);
    return {is_everything, {store.changes, count}};
}

Entity entity_at(const World& world, int index) {
    const EntityTable& table = world.entities;
    return index >= 0 && index < table.slot_count && table.slots[index].generation ? handle_at(table, index) : Entity{};
}

}  // namespace rondo
