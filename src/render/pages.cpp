#include "render/pages.h"

namespace rondo {

bool find_spot(Shelves& shelves, const PageKind& kind, int width, int height, PageSpot& spot) {
    const int steps = (height + Shelves::height_step - 1) / Shelves::height_step;
    const int shelf_height = steps * Shelves::height_step;
    if (width > kind.side || shelf_height > kind.side - white_side) return false;

    PageSpot& shelf = Span<PageSpot>(shelves.by_height)[steps];
    if (shelf.page == blank_page.first || shelf.x + width > kind.side) {
        if (shelves.pages_used == 0 || shelves.free_y + shelf_height > kind.side) {
            if (shelves.pages_used == kind.count) return false;
            ++shelves.pages_used;
            shelves.free_y = white_side;
        }
        shelf = {kind.first + shelves.pages_used - 1, 0, shelves.free_y};
        shelves.free_y += shelf_height;
    }
    spot = shelf;
    shelf.x += width;
    return true;
}

uint64_t next_atlas_edition() {
    static uint64_t last = 0;
    return ++last;
}

}  // namespace rondo
