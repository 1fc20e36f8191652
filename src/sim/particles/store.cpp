#include "sim/particles/store.h"

#include "base/os.h"
#include "sim/particles/columns.h"

namespace rondo {

ParticleStore* create_particle_store(int capacity) {
    Arena own_memory = reserve_arena(sizeof(ParticleStore), "particle store");
    ParticleStore& store = push<ParticleStore>(own_memory);
    store.own_memory = own_memory;
    // Most pages are full. The rest is for flocks of a few particles, and for emitters that change in every tick.
    const size_t pages = static_cast<size_t>(capacity) / 16 + 4096;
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
    store.counted_at = -1;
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

int add_page(ParticleStore& store, Flock& flock) {
    const int index = take_page(store);
    if (index < 0) return -1;
    (flock.last_page < 0 ? flock.first_page : store.pages[flock.last_page].next) = index;
    return flock.last_page = index;
}

void retire_particles(ParticleStore& store, Flock& flock, double time) {
    flock.last_page = -1;
    for (int* link = &flock.first_page; *link >= 0;) {
        ParticlePage& page = store.pages[*link];
        if (time >= page.expiry) {
            *link = page.next;
            store.living -= page.living;
            page = {};
            ++store.free_pages;
        } else {
            flock.last_page = *link;
            link = &page.next;
        }
    }
}

void count_deaths(ParticleStore& store, const Flock& flock, double time) {
    for (int index = flock.first_page; index >= 0; index = store.pages[index].next) {
        ParticlePage& page = store.pages[index];
        const ParticleColumns& columns = columns_of(store, index);
        const float now = static_cast<float>(time - page.epoch);
        Ints counts = {};
        for (int i = 0; i * lane_count < page.used; ++i) {
            const ParticleGroup& group = columns.groups[i];
            counts -= is_negative(now - group.birth - roll(seeds_of(group), columns.recipe.lifetime));
        }
        int living = 0;
        for (int lane = 0; lane < lane_count; ++lane) living += counts[lane];
        store.living += living - page.living;
        page.living = living;
    }
}

}  // namespace rondo
