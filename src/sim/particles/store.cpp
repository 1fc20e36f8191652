#include "sim/particles/store.h"

#include "base/os.h"
#include "sim/particles/columns.h"

namespace rondo {

ParticleStore* create_particle_store(int capacity) {
    Arena own_memory = reserve_arena(sizeof(ParticleStore), "particle store");
    ParticleStore& store = push<ParticleStore>(own_memory);
    store.own_memory = own_memory;
    // A flock's pages are half full or more. The rest is for many flocks of a few particles each.
    const size_t pages = static_cast<size_t>(capacity) / 16 + 1024;
    store.columns = reserve_arena(pages * sizeof(ParticleColumns), "particles", "memory.particles");
    store.capacity = capacity;
    store.uses_avx2 = has_avx2();
    return &store;
}

void destroy_particle_store(ParticleStore* store) {
    release_arena(store->columns);
    Arena own_memory = store->own_memory;
    store->~ParticleStore();
    release_arena(own_memory);
}

void clear_particles(ParticleStore& store) {
    resize_arena(store.columns, 0);
    shorten(store.pages, 0);
    shorten(store.flocks, 0);
    store.free_pages = 0;
    store.living = 0;
}

Flock& flock_of(ParticleStore& store, Entity entity) {
    while (store.flock_by_entity.count <= entity.index) add(store.flock_by_entity, 0);
    int& place = store.flock_by_entity[entity.index];
    if (place < store.flocks.count && store.flocks[place].entity == entity) return store.flocks[place];
    place = store.flocks.count;
    return add(store.flocks, {.entity = entity});
}

void drop_empty_flocks(ParticleStore& store) {
    int kept = 0;
    for (const Flock& flock : store.flocks) {
        if (flock.first_page < 0) continue;
        // Of the entities that have had an index, the newest comes last.
        store.flock_by_entity[flock.entity.index] = kept;
        store.flocks[kept++] = flock;
    }
    shorten(store.flocks, kept);
}

static void vacate_from(ParticleGroup* groups, int first) {
    for (int i = first; i < page_particles; ++i) vacate(groups[i / lane_count], i % lane_count);
}

/// A pass over many particles gains from the system's large pages, which it gives only where a whole one is committed.
static void grow_columns(Arena& columns) {
    constexpr size_t large_page = 2 * megabyte;
    const size_t used = columns.used;
    if (used >= large_page && used == columns.committed) {
        const uintptr_t base = reinterpret_cast<uintptr_t>(columns.base);
        resize_arena(columns, min(align_up(base + used + 8 * large_page, large_page) - base, columns.capacity));
        prefer_large_pages(columns.base + used, columns.committed - used);
        resize_arena(columns, used);
    }
    push_bytes(columns, sizeof(ParticleColumns), alignof(ParticleColumns));
}

/// Goes round the pages in order, so that a flock lies in memory as it is read. Keeping some free keeps the search
/// short.
static int take_page(ParticleStore& store) {
    if (store.free_pages <= store.pages.count / 8 && has_room(store.columns, sizeof(ParticleColumns))) {
        grow_columns(store.columns);
        add(store.pages);
        return store.pages.count - 1;
    }
    if (store.free_pages == 0) return -1;
    --store.free_pages;
    do {
        store.last_taken = (store.last_taken + 1) % store.pages.count;
    } while (store.pages[store.last_taken].used > 0);
    return store.last_taken;
}

int open_page(ParticleStore& store, Flock& flock, double time) {
    if (store.living == store.capacity) return -1;
    if (flock.last_page >= 0 && store.pages[flock.last_page].used < page_particles) return flock.last_page;
    const int index = take_page(store);
    if (index < 0) return -1;
    store.pages[index] = {.epoch = time, .next_count = __builtin_inf()};
    vacate_from(groups_of(store, index), 0);
    (flock.last_page < 0 ? flock.first_page : store.pages[flock.last_page].next) = index;
    return flock.last_page = index;
}

static int count_living(const ParticleGroup* groups, float time) {
    Ints counts = {};
    for (int i = 0; i < page_groups; ++i) counts -= is_negative((time - groups[i].birth) * groups[i].ageing - 1);
    int count = 0;
    for (int lane = 0; lane < lane_count; ++lane) count += counts[lane];
    return count;
}

/// Moves the living of `older`, and then those of `newer`, to the front of `older`.
static void join_pages(ParticleStore& store, int older, int newer, double time) {
    ParticleGroup* joined = groups_of(store, older);
    const double epoch = store.pages[newer].epoch;
    const int both[] = {older, newer};
    int count = 0;
    for (const int index : both) {
        const ParticlePage& page = store.pages[index];
        const float now = static_cast<float>(time - page.epoch);
        for (int i = 0; i < page.used; ++i) {
            const ParticleGroup& group = groups_of(store, index)[i / lane_count];
            const int lane = i % lane_count;
            if ((now - group.birth[lane]) * group.ageing[lane] >= 1) continue;
            copy_particle(joined[count / lane_count], count % lane_count, group, lane);
            joined[count / lane_count].birth[count % lane_count] += static_cast<float>(page.epoch - epoch);
            ++count;
        }
    }
    vacate_from(joined, count);
    ParticlePage& page = store.pages[older];
    const int living = page.living + store.pages[newer].living;
    page = {epoch, time, living, living, page.next};
}

void retire_particles(ParticleStore& store, Flock& flock, double time) {
    // The dead are never shown, so counting them is only about room, and seldom worth a pass through memory.
    constexpr double seconds_between_counts = 0.1;
    const bool is_crowded = store.living > store.capacity - store.capacity / 4;
    flock.last_page = -1;
    for (int* link = &flock.first_page; *link >= 0;) {
        const int index = *link;
        ParticlePage& page = store.pages[index];
        if (time >= page.next_count || is_crowded) {
            const int living = count_living(groups_of(store, index), static_cast<float>(time - page.epoch));
            store.living += living - page.living;
            page.living = living;
            page.next_count = time + seconds_between_counts;
        }
        const bool joins = page.living > 0 && flock.last_page >= 0 &&
                           store.pages[flock.last_page].living + page.living <= page_particles;
        if (joins) join_pages(store, flock.last_page, index, time);
        if (joins || page.living == 0) {
            *link = page.next;
            page = {};
            ++store.free_pages;
        } else {
            flock.last_page = index;
            link = &page.next;
        }
    }
}

}  // namespace rondo
