// The layers of an LDtk level.
#include <set>

#include "cook/importers/map/ldtk.h"
#include "formats/image_data.h"

namespace rondo {

static Span<const MapChunk> read_values(MapBuilder& builder, const Json& instance) {
    const int columns = instance["__cWid"].whole(1, max_map_side);
    const int rows = instance["__cHei"].whole(1, max_map_side);
    count_cells_read(builder, columns, rows);
    ChunkBuilder cells = {builder};
    const auto set_value = [&](int index, int value) {
        set_cell(cells, index % columns, index / columns, static_cast<MapCell>(value));
    };
    if (const Json values = instance["intGridCsv"]) {
        const size_t count = values.items().size();
        if (count != static_cast<size_t>(columns) * static_cast<size_t>(rows)) {
            values.refuse("has %zu cells for a grid of %d by %d; save the project again", count, columns, rows);
        }
        int index = 0;
        for (const Json value : values.items()) set_value(index++, value.whole(0));
    } else {
        // Before LDtk 0.8 only painted cells were listed, and their values began at zero.
        for (const Json cell : instance["intGrid"].items()) {
            set_value(cell["coordId"].whole(0, columns * rows - 1), cell["v"].whole(-1, INT_MAX - 1) + 1);
        }
    }
    return finish_chunks(cells);
}

static Span<const MapValueName> read_value_names(MapBuilder& builder, const Json& definition) {
    std::map<int, const char*> groups;
    for (const Json group : definition["intGridValuesGroups"].items()) {
        groups[group["uid"].whole()] = keep(builder, group["identifier"].text_or(""));
    }
    std::vector<MapValueName> names;
    for (const Json value : definition["intGridValues"].items()) {
        const auto group = groups.find(value["groupUid"].whole_or(0));
        names.push_back({.value = value["value"].whole_or(static_cast<int>(names.size()) + 1),
                         .name = keep(builder, value["identifier"].text_or("")),
                         .group = group == groups.end() ? "" : group->second,
                         .color = ldtk_color(value["color"], {})});
    }
    return keep(builder, names);
}

static MapLooseTile read_placed_tile(MapBuilder& builder, LdtkTileset& tileset, const Json& tile, Vec2 cell_size) {
    const Vec2 source = ldtk_pair(tile["src"]);
    if (clamp(source, Vec2{}, Vec2{1, 1} * max_image_side) != source) tile["src"].refuse("is outside any picture");
    const int side = tileset.cut.tile_width;
    const int index = ldtk_tile(builder, tileset, {static_cast<int>(source.x), static_cast<int>(source.y), side, side});
    const int flips = tile["f"].whole_or(0, 0, 3);
    const Vec2 position = ldtk_pair(tile["px"]);
    const Vec2 cell = {round_nearest(position.x / cell_size.x), round_nearest(position.y / cell_size.y)};
    return {.column = static_cast<int>(cell.x),
            .row = static_cast<int>(cell.y),
            .cell = cell_of(index, (flips & 1 ? cell_flip_x : 0) | (flips & 2 ? cell_flip_y : 0)),
            .offset = position - cell * cell_size,
            .opacity = clamp(ldtk_number(tile["a"], 1), 0.0f, 1.0f)};
}

// Tiles come in the order of drawing. The grid is drawn first, so it can take only a plain tile that lies on none.
static void read_tiles(LdtkReader& reader, const Json& instance, const Json& definition, MapLayer& layer) {
    const JsonItems tiles = instance[instance["__type"].text() == "Tiles" ? "gridTiles" : "autoLayerTiles"].items();
    if (tiles.size() == 0) return;
    Json uid = instance["__tilesetDefUid"];
    if (!uid) uid = definition[definition["tilesetDefUid"] ? "tilesetDefUid" : "autoTilesetDefUid"];  // Before 0.6.
    LdtkTileset& tileset = ldtk_definition(reader.tilesets, uid);
    if (!tileset.cut.picture.image) {
        warn(reader.builder.import, "the layer \"%s\" is blank, as its tileset has no picture file", layer.name);
    }

    ChunkBuilder cells = {reader.builder};
    std::vector<MapLooseTile> loose_tiles;
    std::set<std::pair<int, int>> covered;
    for (const Json entry : tiles) {
        const MapLooseTile tile = read_placed_tile(reader.builder, tileset, entry, layer.grid.cell_size);
        const bool is_first = covered.emplace(tile.column, tile.row).second;
        if (is_first && tile.offset == Vec2{} && tile.opacity == 1) {
            set_cell(cells, tile.column, tile.row, tile.cell);
            continue;
        }
        loose_tiles.push_back(tile);
        const int next_column = tile.column + static_cast<int>(sign_of(tile.offset.x));
        const int next_row = tile.row + static_cast<int>(sign_of(tile.offset.y));
        covered.insert({{next_column, tile.row}, {tile.column, next_row}, {next_column, next_row}});
    }
    layer.tiles = finish_chunks(cells);
    layer.loose_tiles = keep(reader.builder, loose_tiles);
}

MapLayer read_ldtk_layer(LdtkReader& reader, const Json& instance) {
    MapBuilder& builder = reader.builder;
    const Json definition = ldtk_definition(reader.layers, instance["layerDefUid"]);
    const auto pair = [](const Json& owner, const char* x, const char* y) {
        return Vec2{ldtk_number(owner[x], 0), ldtk_number(owner[y], 0)};
    };
    const int side = instance["__gridSize"].whole(1, max_image_side);
    const bool visible = instance["visible"].boolean_or(true);
    const bool has_total_offset = static_cast<bool>(instance["__pxTotalOffsetX"]);
    MapLayer layer = {.name = keep(builder, instance["__identifier"].text()),
                      .hidden = !visible,
                      .visible = visible,
                      .offset = has_total_offset ? pair(instance, "__pxTotalOffsetX", "__pxTotalOffsetY")
                                                 : pair(instance, "pxOffsetX", "pxOffsetY"),
                      .parallax = Vec2{1, 1} - pair(definition, "parallaxFactorX", "parallaxFactorY"),
                      .opacity = clamp(ldtk_number(instance["__opacity"], 1), 0.0f, 1.0f),
                      .grid = orthogonal_grid(to_pixels(side, side)),
                      .tile_anchor = pair(definition, "tilePivotX", "tilePivotY")};
    if (definition["parallaxScaling"].boolean_or(false)) layer.scale = max(layer.parallax.x, 0.01f);

    const std::string& type = instance["__type"].text();
    if (type == "Entities") {
        std::vector<MapObjectData> objects;
        for (const Json entity : instance["entityInstances"].items()) {
            objects.push_back(read_ldtk_entity(reader, entity, layer.grid.cell_size));
        }
        layer.kind = MapLayerKind::Objects;
        layer.objects = keep(builder, objects);
        return layer;
    }
    if (type == "IntGrid") {
        layer.values = read_values(builder, instance);
        layer.value_names = read_value_names(builder, definition);
    } else if (type != "Tiles" && type != "AutoLayer") {
        instance["__type"].refuse("must be IntGrid, Entities, Tiles or AutoLayer");
    }
    read_tiles(reader, instance, definition, layer);
    return layer;
}

}  // namespace rondo
