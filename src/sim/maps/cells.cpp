#include "sim/maps/cells.h"

#include <string.h>

#include <algorithm>

namespace rondo {

Frame2D shape_frame(const PlacedLayer& layer, MapCell cell) {
    const MapTile& tile = tile_in(layer, cell);
    const Frame2D frame = tile_frame(*layer.map.index->data, *layer.data, cell);
    return {frame.origin, frame.x_axis / static_cast<float>(max(tile.width, 1)),
            frame.y_axis / static_cast<float>(max(tile.height, 1))};
}

const MapChunk* first_chunk_from(Span<const MapChunk> chunks, int column, int row) {
    return std::partition_point(chunks.begin(), chunks.end(), [&](const MapChunk& chunk) {
        return chunk.row != row ? chunk.row < row : chunk.column < column;
    });
}

uint64_t tile_stamp(const PlacedLayer& layer, CellBox box) {
    if (layer.data->loose_tiles.count > 0) box = {box.left - 1, box.top - 1, box.right + 1, box.bottom + 1};
    uint64_t stamp = 0;
    visit_patches(*layer.map.world, key_of(layer, LayerPart::Tiles), box,
                  [&](const CellPatch& patch) { stamp += patch.stamp; });
    return stamp;
}

static PlacedLayer layer_of(const World& world, Entity map, NameOrIndex layer,
                            const char* function = __builtin_FUNCTION()) {
    return require_layer(place_map(world, map, function), layer);
}

MapCellIndex world_to_cell(const World& world, Entity map, NameOrIndex layer, Vec2 point) {
    const PlacedLayer placed = layer_of(world, map, layer);
    if (!placed.data) return {};
    return cell_holding(placed.data->grid, unapply(layer_frame(placed), {point.x, point.y}));
}

Vec2 cell_to_world(const World& world, Entity map, NameOrIndex layer, MapCellIndex cell) {
    const PlacedLayer placed = layer_of(world, map, layer);
    if (!placed.data) return {};
    const MapGrid& grid = placed.data->grid;
    return apply(layer_frame(placed), far_cell_corner(grid, cell.column, cell.row) + cell_middle(grid)) - FarPoint{};
}

TileId tile_at(const World& world, Entity map, NameOrIndex layer, MapCellIndex cell) {
    const PlacedLayer placed = layer_of(world, map, layer);
    if (!placed.data) return {};
    if (const TileId* changed = changed_cell(world, key_of(placed, LayerPart::Tiles), cell)) return *changed;
    return to_tile_id(*placed.map.index, cell_at(placed.data->tiles, cell.column, cell.row), placed.data->grid);
}

int grid_value_at(const World& world, Entity map, NameOrIndex layer, MapCellIndex cell) {
    const PlacedLayer placed = layer_of(world, map, layer);
    if (!placed.data) return 0;
    if (const TileId* changed = changed_cell(world, key_of(placed, LayerPart::Values), cell)) return changed->id;
    return static_cast<int>(cell_at(placed.data->values, cell.column, cell.row));
}

static void change(World& world, const PlacedLayer& layer, LayerPart part, MapCellIndex cell, const TileId* value) {
    if (!layer.data) return;
    constexpr int reach = max_cell_coordinate;
    if (!contains({-reach, -reach, reach + 1, reach + 1}, cell.column, cell.row)) {
        panic("the cell %d, %d cannot be changed: a column or a row is at most %d from 0", cell.column, cell.row,
              reach);
    }
    if (layer.data->kind != MapLayerKind::Tiles) {
        panic("the layer \"%s\" has no cells to change; name a tile layer or an IntGrid", layer.data->name);
    }
    change_cell(world, layer.map.entity, key_of(layer, part), cell, value);
}

void set_tile(World& world, Entity map, NameOrIndex layer, MapCellIndex cell, TileId tile) {
    const PlacedLayer placed = layer_of(world, map, layer);
    if (!tile) tile = {};
    if (placed.data && tile && !to_map_cell(*placed.map.index, tile)) warn_of_unknown_tile(placed.map, tile);
    change(world, placed, LayerPart::Tiles, cell, &tile);
}

void set_grid_value(World& world, Entity map, NameOrIndex layer, MapCellIndex cell, int value) {
    const TileId holder = {.id = value};
    change(world, layer_of(world, map, layer), LayerPart::Values, cell, &holder);
}

void reset_cell(World& world, Entity map, NameOrIndex layer, MapCellIndex cell) {
    const PlacedLayer placed = layer_of(world, map, layer);
    change(world, placed, LayerPart::Tiles, cell, nullptr);
    change(world, placed, LayerPart::Values, cell, nullptr);
}

static Span<const MapValueName> value_names(const PlacedLayer& layer) {
    return layer.data ? layer.data->value_names : Span<const MapValueName>{};
}

const char* grid_value_name(const World& world, Entity map, NameOrIndex layer, int value) {
    for (const MapValueName& entry : value_names(layer_of(world, map, layer))) {
        if (entry.value == value) return entry.name;
    }
    return "";
}

int find_grid_value(const World& world, Entity map, NameOrIndex layer, const char* name) {
    for (const MapValueName& entry : value_names(layer_of(world, map, layer))) {
        if (name && strcmp(entry.name, name) == 0) return entry.value;
    }
    return 0;
}

TileInfo tile_info(const World& world, Entity map, TileId tile) {
    const MapIndex* index = place_map(world, map).index;
    if (!index) return {};
    const MapData& data = *index->data;
    const MapTile& found = data.tiles[tile_of(to_map_cell(*index, tile))];
    const MapTileset& tileset = data.tilesets[found.tileset];
    return {.tileset = tileset.name,
            .type = found.type,
            .image = found.image,
            .region = {found.x, found.y, found.width, found.height},
            .properties = wrap_properties(data, found.properties),
            .tileset_properties = wrap_properties(data, tileset.properties)};
}

TileId find_tile(const World& world, Entity map, const char* type) {
    const MapIndex* index = place_map(world, map).index;
    for (int i = 1; index && type && i < index->data->tiles.count; ++i) {
        if (strcmp(index->data->tiles[i].type, type) == 0) return to_tile_id(*index, cell_of(i));
    }
    return {};
}

}  // namespace rondo
