#include "formats/map_data.h"

#include <string.h>

namespace rondo {

const MapProperty* find_property(Span<const MapProperty> properties, const char* name) {
    for (const MapProperty& property : properties) {
        if (strcmp(property.name, name) == 0) return &property;
    }
    return nullptr;
}

const MapChunk* find_chunk(Span<const MapChunk> chunks, int column, int row) {
    for (int low = 0, high = chunks.count; low < high;) {
        const int middle = low + (high - low) / 2;
        const MapChunk& chunk = chunks[middle];
        if (chunk.row == row && chunk.column == column) return &chunk;
        if (chunk.row < row || (chunk.row == row && chunk.column < column)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return nullptr;
}

MapCell cell_at(Span<const MapChunk> chunks, int column, int row) {
    const MapChunk* chunk = find_chunk(chunks, chunk_coordinate(column), chunk_coordinate(row));
    return chunk ? chunk_cell(*chunk, index_in_chunk(column, row)) : 0;
}

Vec2 cell_corner(const MapGrid& grid, int column, int row) {
    Vec2 steps = {static_cast<float>(column), static_cast<float>(row)};
    if (grid.stagger == (row & 1 ? MapStagger::OddRows : MapStagger::EvenRows)) steps.x += 0.5f;
    if (grid.stagger == (column & 1 ? MapStagger::OddColumns : MapStagger::EvenColumns)) steps.y += 0.5f;
    return grid.origin + grid.column_step * steps.x + grid.row_step * steps.y;
}

}  // namespace rondo
