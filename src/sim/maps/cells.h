// Going through a layer's cells as they are now, with the game's changes. For collision, and for drawing.
//
//     const PlacedLayer layer = find_layer(place_map(world, entity), "ground");
//     const Frame2D to_world = layer_frame(layer);
//     const FarBox pixels = transform_box(to_world, box_in_world, unapply);
//     visit_tiles(layer, cells_reaching(*layer.map.index, *layer.data, pixels), [&](int column, int row, MapCell cell)
//     {
//         for (const MapObjectData& shape : tile_in(layer, cell).shapes) ... shape_frame(layer, cell) ...
//     });
//
// The order of a visit is the same in every run, but is not by rows.
#pragma once

#include "sim/maps/changes.h"
#include "sim/maps/layers.h"

namespace rondo {

inline const MapTile& tile_in(const PlacedLayer& layer, MapCell cell) {
    return layer.map.index->data->tiles[tile_of(cell)];
}

/// From the pixels of a tile, in which its shapes are, to pixels from `far_cell_corner`, with its flips and turns.
Frame2D shape_frame(const PlacedLayer& layer, MapCell cell);

/// The first of `chunks` that is not before this place in their order.
const MapChunk* first_chunk_from(Span<const MapChunk> chunks, int column, int row);

namespace detail {

/// Visits the cooked cells of one patch's square that are in the box, not empty and not in `skipped`.
template <class Visit>
void visit_cooked_square(const MapChunk& chunk, CellBox box, uint64_t skipped, Visit& visit) {
    for (int row = box.top; row < box.bottom; ++row) {
        for (int column = box.left; column < box.right; ++column) {
            const MapCell cell = chunk_cell(chunk, index_in_chunk(column, row));
            if (cell && !(skipped >> index_in_patch(column, row) & 1)) visit(column, row, cell);
        }
    }
}

constexpr CellBox square_at(int column, int row, int side) {
    return {column * side, row * side, (column + 1) * side, (row + 1) * side};
}

template <class Visit>
void visit_cooked_chunk(const World& world, uint64_t sheet, const MapChunk& chunk, CellBox box, Visit& visit) {
    box = intersect(box, square_at(chunk.column, chunk.row, map_chunk_side));
    if (all_patches(world).count == 0) return visit_cooked_square(chunk, box, 0, visit);
    for (int row = patch_coordinate(box.top); row * patch_side < box.bottom; ++row) {
        for (int column = patch_coordinate(box.left); column * patch_side < box.right; ++column) {
            const CellPatch* patch = find_patch(world, sheet, column, row);
            const CellBox square = intersect(box, square_at(column, row, patch_side));
            visit_cooked_square(chunk, square, patch ? patch->changed : 0, visit);
        }
    }
}

template <class Convert, class Visit>
void visit_sheet(const World& world, uint64_t sheet, Span<const MapChunk> chunks, CellBox box, Convert convert,
                 Visit visit) {
    if (is_empty(box)) return;
    const int left = chunk_coordinate(box.left);
    const int right = chunk_coordinate(box.right - 1);
    const MapChunk* chunk = first_chunk_from(chunks, left, chunk_coordinate(box.top));
    while (chunk != chunks.end() && chunk->row <= chunk_coordinate(box.bottom - 1)) {
        if (chunk->column < left || chunk->column > right) {
            chunk = first_chunk_from(chunks, left, chunk->row + (chunk->column > right));
        } else {
            visit_cooked_chunk(world, sheet, *chunk++, box, visit);
        }
    }
    visit_patches(world, sheet, box, [&](const CellPatch& patch) {
        for (uint64_t rest = patch.changed; rest; rest &= rest - 1) {
            const int index = __builtin_ctzll(rest);
            const int column = patch.column * patch_side + index % patch_side;
            const int row = patch.row * patch_side + index / patch_side;
            if (const MapCell cell = contains(box, column, row) ? convert(patch.cells[index]) : 0) {
                visit(column, row, cell);
            }
        }
    });
}

}  // namespace detail

/// Calls `visit(column, row, MapCell)` for each cell of the box that has a tile. It leaves out loose tiles.
template <class Visit>
void visit_tiles(const PlacedLayer& layer, CellBox box, Visit visit) {
    const auto convert = [&](TileId tile) { return to_map_cell(*layer.map.index, tile, layer.data->grid); };
    detail::visit_sheet(*layer.map.world, key_of(layer, LayerPart::Tiles), layer.data->tiles, box, convert, visit);
}

/// Calls `visit(column, row, value)` for each cell of the box whose IntGrid value is not 0.
template <class Visit>
void visit_values(const PlacedLayer& layer, CellBox box, Visit visit) {
    detail::visit_sheet(
        *layer.map.world, key_of(layer, LayerPart::Values), layer.data->values, box,
        [](TileId value) { return static_cast<MapCell>(value.id); },
        [&](int column, int row, MapCell value) { visit(column, row, static_cast<int>(value)); });
}

/// Calls `visit(MapLooseTile)` for each that may reach the cells of the box, in the order of drawing.
template <class Visit>
void visit_loose_tiles(const PlacedLayer& layer, CellBox box, Visit visit) {
    // Each is less than a cell away from its own.
    box = {box.left - 1, box.top - 1, box.right + 1, box.bottom + 1};
    for (const MapLooseTile& tile : layer.data->loose_tiles) {
        if (!contains(box, tile.column, tile.row)) continue;
        if (!changed_cell(*layer.map.world, key_of(layer, LayerPart::Tiles), {tile.column, tile.row})) visit(tile);
    }
}

/// Differs whenever the changes to the tiles of the box do, so that what is made from them can be kept until then.
uint64_t tile_stamp(const PlacedLayer& layer, CellBox box);

}  // namespace rondo
