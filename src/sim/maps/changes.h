// What a game has changed in its maps. It lies over the cooked cells, and names tiles and layers rather than
// numbering them, so it still holds when the map's file is saved again.
#pragma once

#include "sim/maps/index.h"

namespace rondo {

inline constexpr int patch_side = 8;

constexpr int patch_coordinate(int cell) { return cell >> 3; }
constexpr int index_in_patch(int column, int row) { return (row & 7) * patch_side + (column & 7); }

/// The changed cells of a square of one sheet: the tiles of a layer of an entity, or its IntGrid.
struct CellPatch {
    uint64_t key = 0;
    Entity owner = {};
    uint64_t sheet = 0;
    int column = 0;  ///< Counted in patches.
    int row = 0;
    uint64_t changed = 0;                   ///< A bit for each cell.
    uint64_t stamp = 0;                     ///< A hash of those cells, so it comes back with them in a rewind.
    TileId cells[patch_side * patch_side];  ///< In an IntGrid, `id` is the value.
};

/// One thing about a layer or an object, such as whether it is visible.
struct MapSetting {
    uint64_t key = 0;
    Entity owner = {};
    int64_t value = 0;
};

Span<const CellPatch> all_patches(const World& world);
/// By its own column and row. Null if none of its cells has been changed.
const CellPatch* find_patch(const World& world, uint64_t sheet, int column, int row);
/// Null unless the cell has been changed.
const TileId* changed_cell(const World& world, uint64_t sheet, MapCellIndex cell);
/// A null `value` takes the change back.
void change_cell(World& world, Entity owner, uint64_t sheet, MapCellIndex cell, const TileId* value);

int64_t map_setting(const World& world, uint64_t key, int64_t absent);
void set_map_setting(World& world, Entity owner, uint64_t key, int64_t value);

/// Visits the sheet's patches that overlap a box of cells.
template <class Visit>
void visit_patches(const World& world, uint64_t sheet, CellBox cells, Visit visit) {
    if (is_empty(cells)) return;
    const Span<const CellPatch> all = all_patches(world);
    const CellBox box = {patch_coordinate(cells.left), patch_coordinate(cells.top),
                         patch_coordinate(cells.right - 1) + 1, patch_coordinate(cells.bottom - 1) + 1};
    if (int64_t{box.right - box.left} * (box.bottom - box.top) > all.count) {
        for (const CellPatch& patch : all) {
            if (patch.sheet == sheet && contains(box, patch.column, patch.row)) visit(patch);
        }
        return;
    }
    for (int row = box.top; row < box.bottom; ++row) {
        for (int column = box.left; column < box.right; ++column) {
            if (const CellPatch* patch = find_patch(world, sheet, column, row)) visit(*patch);
        }
    }
}

}  // namespace rondo
