#include "sim/collision/terrain/solids.h"

#include "sim/maps/cells.h"

namespace rondo {
namespace {

struct SolidLayer {
    PlacedLayer placed;
    const LayerFigures& figures;
    LayerPart part;  ///< The one that is solid: tiles, values or objects.
};

template <class Visit>
void visit_layers(const PlacedTiles& tiles, Visit visit) {
    const Span<const LayerFigures> figures = tiles.figures->layers[tiles.map.component.level];
    for (int i = tiles.first_layer; i < tiles.end_layer; ++i) {
        const MapLayer& layer = tiles.map.level->layers[i];
        LayerPart part = LayerPart::Objects;
        if (layer.kind != MapLayerKind::Tiles) {
            if (!tiles.takes_objects || figures[i].objects.count == 0) continue;
        } else if (is_int_grid(layer)) {
            part = LayerPart::Values;
        } else {
            if (!tiles.takes_plain_tiles && !tiles.figures->has_tile_shapes) continue;
            part = LayerPart::Tiles;
        }
        visit(SolidLayer{find_layer(tiles.map, i), figures[i], part});
    }
}

Span<const MapChunk> chunks_of(const SolidLayer& layer) {
    return layer.part == LayerPart::Values ? layer.placed.data->values : layer.placed.data->tiles;
}

FarBox in_layer(const SolidLayer& layer, const FarBox& box) {
    return {box.low + -layer.placed.data->offset, box.high + -layer.placed.data->offset};
}

/// Every cell whose figures could touch the box.
CellBox cells_near(const SolidLayer& layer, const FarBox& level_box) {
    const MapGrid& grid = layer.placed.data->grid;
    const FarBox box = in_layer(layer, level_box);
    const FarBox& reach = layer.figures.reach;
    const FarBox corners = {{box.low.x - reach.high.x, box.low.y - reach.high.y},
                            {box.high.x - reach.low.x, box.high.y - reach.low.y}};
    FarBox steps = transform_box({grid.origin, grid.column_step, grid.row_step}, corners, unapply);
    if (grid.stagger != MapStagger::None) steps.low = steps.low + Vec2{-0.5f, -0.5f};
    const auto whole = [](double value) {
        constexpr double most = max_cell_coordinate;
        return static_cast<int>(value > -most ? min(value, most) : -most);
    };
    return {whole(__builtin_ceil(steps.low.x)), whole(__builtin_ceil(steps.low.y)),
            whole(__builtin_floor(steps.high.x)) + 1, whole(__builtin_floor(steps.high.y)) + 1};
}

/// Wider by what the floats of a layer's tree round away.
PointBounds object_box(const SolidLayer& layer, const FarBox& level_box) {
    const FarBox box = in_layer(layer, level_box);
    const auto widened = [](double value, double way) {
        return static_cast<float>(clamp(value + way * absolute(value) * 1e-6, -1e30, 1e30));
    };
    return {{widened(box.low.x, -1), widened(box.low.y, -1), 0}, {widened(box.high.x, 1), widened(box.high.y, 1), 0}};
}

bool is_wanted(const PlacedTiles& tiles, const char* type, Span<const MapProperty> properties = {}) {
    return tiles.type.length == 0 || is_marked(type, properties, tiles.type);
}

/// Those of a tile or an object. If that is not wanted as a whole, each may still be by its own class.
void visit_figures(const PlacedTiles& tiles, Span<const Figure> figures, bool is_whole_wanted, const Solid& whole,
                   Visitor<Solid> visit) {
    for (const Figure& figure : figures) {
        if (!is_whole_wanted && !is_wanted(tiles, figure.shape->type, figure.shape->properties)) continue;
        Solid solid = whole;
        solid.figure = &figure;
        solid.name.index = figure.first_edge;
        solid.name.one_way |= figure.one_way;
        visit(solid);
    }
}

Solid cell_solid(const SolidLayer& layer, int column, int row, bool one_way) {
    return {.figure = &layer.figures.cell,
            .origin = far_cell_corner(layer.placed.data->grid, column, row) + layer.placed.data->offset,
            .name = {.layer = layer.placed.index, .cell = {column, row}, .one_way = one_way || layer.figures.one_way}};
}

void visit_tile(const PlacedTiles& tiles, const SolidLayer& layer, int column, int row, MapCell cell,
                Visitor<Solid> visit) {
    const TileFigures& own = tiles.figures->tiles[tile_of(cell)];
    const MapTile& tile = tile_in(layer.placed, cell);
    const bool wanted = is_wanted(tiles, tile.type, tile.properties);
    Solid solid = cell_solid(layer, column, row, own.one_way);
    if (own.figures.count == 0) {
        if (wanted && tiles.takes_plain_tiles) visit(solid);
        return;
    }
    const Frame2D frame = shape_frame(layer.placed, cell);
    solid = {nullptr, solid.origin + frame.origin, frame.x_axis, frame.y_axis, solid.name};
    visit_figures(tiles, own.figures, wanted, solid, visit);
}

void visit_value(const PlacedTiles& tiles, const SolidLayer& layer, int column, int row, int value,
                 Visitor<Solid> visit) {
    const GridValues bit = value >= 1 && value <= 31 ? grid_value(value) : 0;
    const bool is_one_way = (tiles.one_way_values & bit) != 0;
    if (!is_one_way && !(tiles.solid_values & bit) && tiles.solid_values != all_grid_values) return;
    MapValueName named;
    for (const MapValueName& other : layer.placed.data->value_names) {
        if (other.value == value) named = other;
    }
    if (!is_wanted(tiles, named.name) && !is_wanted(tiles, named.group)) return;
    visit(cell_solid(layer, column, row, is_one_way || is_marked(named.name, {}, "one_way")));
}

void visit_object(const PlacedTiles& tiles, const SolidLayer& layer, const ObjectFigures& own, Visitor<Solid> visit) {
    const MapObjectData& object = *own.object;
    if (!is_object_visible(layer.placed, object)) return;
    const MapTile& tile = tile_in(layer.placed, object.tile);
    const bool wanted =
        is_wanted(tiles, object.type, object.properties) || is_wanted(tiles, tile.type, tile.properties);
    const FarPoint position = FarPoint{} + object.position;
    const Solid solid = {.origin = FarPoint{} + own.frame.origin + layer.placed.data->offset,
                         .x_axis = own.frame.x_axis,
                         .y_axis = own.frame.y_axis,
                         .name = {.layer = layer.placed.index,
                                  .cell = cell_holding(tiles.map.level->grid, position),
                                  .object = object.id,
                                  .one_way = own.one_way || layer.figures.one_way}};
    visit_figures(tiles, own.figures, wanted, solid, visit);
}

bool has_chunk_in(Span<const MapChunk> chunks, CellBox box) {
    const int left = chunk_coordinate(box.left);
    const int right = chunk_coordinate(box.right - 1);
    const MapChunk* chunk = first_chunk_from(chunks, left, chunk_coordinate(box.top));
    while (chunk != chunks.end() && chunk->row <= chunk_coordinate(box.bottom - 1)) {
        if (chunk->column >= left && chunk->column <= right) return true;
        chunk = first_chunk_from(chunks, left, chunk->row + (chunk->column > right));
    }
    return false;
}

/// Around the chunks and patches of its cells, in columns and rows.
FarBox cell_extent(const SolidLayer& layer) {
    FarBox cells;
    const auto take = [&](int column, int row, double side) {
        grow(cells, {column * side, row * side});
        grow(cells, {(column + 1) * side, (row + 1) * side});
    };
    const Span<const MapChunk> chunks = chunks_of(layer);
    for (const MapChunk* first = chunks.begin(); first != chunks.end();) {
        const MapChunk* next_row = first_chunk_from(chunks, INT32_MIN, first->row + 1);
        take(first->column, first->row, map_chunk_side);
        take(next_row[-1].column, first->row, map_chunk_side);
        first = next_row;
    }
    const uint64_t sheet = key_of(layer.placed, layer.part);
    for (const CellPatch& patch : all_patches(*layer.placed.map.world)) {
        if (patch.sheet == sheet) take(patch.column, patch.row, patch_side);
    }
    return cells;
}

}  // namespace

void visit_solids(const PlacedTiles& tiles, const FarBox& box, Visitor<Solid> visit) {
    visit_layers(tiles, [&](const SolidLayer& layer) {
        if (layer.part == LayerPart::Objects) {
            visit_leaves_in(layer.figures.tree, object_box(layer, box),
                            [&](int index) { visit_object(tiles, layer, layer.figures.objects[index], visit); });
        } else if (layer.part == LayerPart::Values) {
            visit_values(layer.placed, cells_near(layer, box),
                         [&](int column, int row, int value) { visit_value(tiles, layer, column, row, value, visit); });
        } else {
            visit_tiles(layer.placed, cells_near(layer, box),
                        [&](int column, int row, MapCell cell) { visit_tile(tiles, layer, column, row, cell, visit); });
        }
    });
}

bool is_clear(const PlacedTiles& tiles, const FarBox& box) {
    bool found = false;
    visit_layers(tiles, [&](const SolidLayer& layer) {
        if (found) return;
        if (layer.part == LayerPart::Objects) {
            return visit_leaves_in(layer.figures.tree, object_box(layer, box), [&](int) { found = true; });
        }
        const CellBox cells = cells_near(layer, box);
        found = !is_empty(cells) && has_chunk_in(chunks_of(layer), cells);
        if (found) return;
        visit_patches(*tiles.map.world, key_of(layer.placed, layer.part), cells,
                      [&](const CellPatch&) { found = true; });
    });
    return !found;
}

FarBox solid_extent(const PlacedTiles& tiles) {
    FarBox extent;
    visit_layers(tiles, [&](const SolidLayer& layer) {
        const MapLayer& data = *layer.placed.data;
        if (layer.part == LayerPart::Objects) {
            const auto& [low, high] = layer.figures.tree[0].box;
            grow(extent, FarPoint{low.x, low.y} + data.offset);
            grow(extent, FarPoint{high.x, high.y} + data.offset);
        } else if (const FarBox cells = cell_extent(layer); cells.low.x <= cells.high.x) {
            const FarBox box =
                transform_box({data.grid.origin, data.grid.column_step, data.grid.row_step}, cells, apply);
            grow(extent, box.low + data.offset + (layer.figures.reach.low - FarPoint{}));
            grow(extent, box.high + data.offset + (layer.figures.reach.high - FarPoint{}));
        }
    });
    return extent;
}

}  // namespace rondo
