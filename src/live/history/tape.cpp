#include "live/history/tape.h"

#include <rondo/scalar.h>

#include "base/os.h"

namespace rondo {

static constexpr size_t large_page = 2 * megabyte;

TapePool create_tape_pool(size_t capacity) {
    TapePool pool = {.arena = reserve_arena(capacity + 2 * large_page, "history")};
    // A small game's history may never get past the first stretch, and should not pay for more.
    prefer_large_pages(pool.arena.base + large_page, pool.arena.capacity - large_page);
    return pool;
}

static TapePage* take_page(TapePool& pool) {
    ++pool.pages_in_use;
    if (TapePage* page = pool.free) {
        pool.free = page->next;
        return page;
    }
    pool.fresh += sizeof(TapePage);
    // The system only uses a large page where all of it is committed at the first touch.
    if (pool.fresh + large_page > pool.arena.used)
        resize_arena(pool.arena, min(pool.fresh + 2 * large_page, pool.arena.capacity));
    RONDO_ASSERT(pool.fresh <= pool.arena.used);
    return reinterpret_cast<TapePage*>(pool.arena.base + pool.fresh) - 1;
}

TapePage& extend_tape(TapePool& pool, Tape& tape, int64_t tick) {
    TapePage* page = take_page(pool);
    page->next = nullptr;
    page->tick = tick;
    (tape.last ? tape.last->next : tape.first) = page;
    tape.last = page;
    ++tape.pages;
    return *page;
}

void cut_tape(TapePool& pool, Tape& tape, int64_t last_tick) {
    Tape kept;
    TapePage** link = &tape.first;
    for (; *link && (*link)->tick <= last_tick; link = &(*link)->next) kept = {tape.first, *link, kept.pages + 1};
    if (*link) {
        tape.last->next = pool.free;
        pool.free = *link;
        pool.pages_in_use -= tape.pages - kept.pages;
        *link = nullptr;
    }
    tape = kept;
}

}  // namespace rondo
