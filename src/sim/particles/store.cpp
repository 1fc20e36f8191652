#include "sim/particles/store.h"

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
    store.free_page = -1;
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

int open_page(ParticleStore& store, Flock& flock, double time) {
    if (store.living == store.capacity) return -1;
    if (flock.last_page >= 0 && store.pages[flock.last_page].used < page_particles) return flock.last_page;
    if (store.free_page < 0) {
        if (!has_room(store.columns, sizeof(ParticleColumns))) return -1;
        push_bytes(store.columns, sizeof(ParticleColumns), alignof(ParticleColumns));
        store.free_page = store.pages.count;
        add(store.pages);
    }
    const int index = store.free_page;
    store.free_page = store.pages[index].next;
    store.pages[index] = {.epoch = time, .first_death = __builtin_inf()};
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
    page = {epoch, time, count, page.living + store.pages[newer].living, page.next};
}

void retire_particles(ParticleStore& store, Flock& flock, double time) {
    flock.last_page = -1;
    for (int* link = &flock.first_page; *link >= 0;) {
        const int index = *link;
        ParticlePage& page = store.pages[index];
        if (time >= page.first_death) {
            const int living = count_living(groups_of(store, index), static_cast<float>(time - page.epoch));
            store.living += living - page.living;
            page.living = living;
        }
        const bool joins = page.living > 0 && flock.last_page >= 0 &&
                           store.pages[flock.last_page].living + page.living <= page_particles;
        if (joins) join_pages(store, flock.last_page, index, time);
        if (joins || page.living == 0) {
            *link = page.next;
            page.next = store.free_page;
            store.free_page = index;
        } else {
            flock.last_page = index;
            link = &page.next;
        }
    }
}

}  // namespace rondo
