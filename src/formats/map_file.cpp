// The layout of a cooked map. One description of each record both writes and reads it, and checks it both ways.
#include <string.h>

#include "formats/cooked_file.h"
#include "formats/map_data.h"

namespace rondo {

static constexpr uint16_t map_version = 1;

namespace {

struct Transfer {
    Arena& arena;
    ByteWriter* writer = nullptr;  ///< Null when reading.
    ByteReader reader = {};        ///< Its `failed` serves for writing too.
    int tile_count = 0;
    int depth = 0;
};

void require(Transfer& file, bool holds) { file.reader.failed |= !holds; }

// Returns where the bytes are: in the payload, when reading.
const uint8_t* transfer_bytes(Transfer& file, const void* bytes, size_t size) {
    if (!file.writer) return read_bytes(file.reader, size).data;
    require(file, file.arena.used - file.writer->start + size <= max_map_size);
    if (!file.reader.failed) write_bytes(*file.writer, bytes, size);
    return static_cast<const uint8_t*>(bytes);
}

template <class T>
void transfer_number(Transfer& file, T& value) {
    const uint8_t* bytes = transfer_bytes(file, &value, sizeof value);
    if (!file.writer && !file.reader.failed) memcpy(&value, bytes, sizeof value);
}

template <class T>
void transfer_enum(Transfer& file, T& value, T last) {
    static_assert(sizeof value == 1);
    transfer_number(file, value);
    require(file, value <= last);
}

void transfer(Transfer& file, int& value) { transfer_number<int32_t>(file, value); }
void transfer(Transfer& file, Image& image) { transfer_number<uint64_t>(file, image.id); }

void transfer(Transfer& file, float& value) {
    transfer_number(file, value);
    require(file, __builtin_isfinite(value));
}

void transfer(Transfer& file, bool& value) {
    uint8_t byte = value;
    transfer_enum<uint8_t>(file, byte, 1);
    value = byte;
}

void transfer(Transfer& file, Color& color) {
    transfer_number(file, color.r);
    transfer_number(file, color.g);
    transfer_number(file, color.b);
    transfer_number(file, color.a);
}

// Text is stored with its ending zero, so that it is used where it lies.
void transfer(Transfer& file, const char*& text) {
    uint32_t length = static_cast<uint32_t>(strnlen(text, max_map_size));
    transfer_number(file, length);
    require(file, length < max_map_size);
    const uint8_t* bytes = transfer_bytes(file, text, length + size_t{1});
    require(file, !file.reader.failed && bytes[length] == 0);
    if (!file.reader.failed) text = reinterpret_cast<const char*>(bytes);
}

void transfer(Transfer& file, Vec2& vector) {
    transfer(file, vector.x);
    transfer(file, vector.y);
}

template <class T>
void transfer(Transfer& file, Span<const T>& list) {
    int count = list.count;
    transfer(file, count);
    if (file.writer) {
        for (int i = 0; i < count && !file.reader.failed; ++i) {
            T item = list[i];
            transfer(file, item);
        }
        return;
    }
    const size_t wanted = static_cast<uint32_t>(count);
    require(file, wanted <= bytes_left(file.reader) && has_room(file.arena, wanted * sizeof(T), alignof(T)));
    if (file.reader.failed || count == 0) return;
    const Span<T> items = push_array<T>(file.arena, count);
    for (int i = 0; i < count && !file.reader.failed; ++i) transfer(file, items[i]);
    list = items;
}

void transfer_all(Transfer& file, auto&... fields) { (transfer(file, fields), ...); }

bool is_within(int64_t value, int64_t least, int64_t most) { return value >= least && value <= most; }
bool is_tile(const Transfer& file, int64_t tile) { return is_within(tile, 0, file.tile_count - int64_t{1}); }
bool is_opacity(float opacity) { return opacity >= 0 && opacity <= 1; }

void transfer_cell(Transfer& file, MapCell& cell) {
    transfer_number(file, cell);
    require(file, is_tile(file, tile_of(cell)));
}

void transfer(Transfer& file, MapProperty& property) {
    using enum MapPropertyType;
    transfer_all(file, property.name, property.type_name);
    transfer_enum(file, property.type, Class);
    const MapPropertyType type = property.type;
    if (type == Boolean || type == Whole || type == Object || type == Tile) transfer_number(file, property.whole);
    if (type == Boolean) require(file, is_within(property.whole, 0, 1));
    if (type == Whole) property.number = static_cast<double>(property.whole);
    if (type == Tile) require(file, is_tile(file, property.whole));
    if (type == Number) transfer_number(file, property.number);
    if (type == Text || type == File) transfer(file, property.text);
    if (type == Color) transfer(file, property.color);
    if (type == Point) transfer(file, property.point);
    if (type == List || type == Class) {
        require(file, ++file.depth <= max_map_depth);
        transfer(file, property.members);
        --file.depth;
    }
    require(file, __builtin_isfinite(property.number));
}

void transfer(Transfer& file, MapText& text) {
    transfer_all(file, text.text, text.font, text.size, text.color);
    transfer_enum(file, text.horizontal, MapTextAlign::Justify);
    transfer_enum(file, text.vertical, MapTextAlign::End);
    transfer_all(file, text.wrap, text.bold, text.italic, text.underline, text.strikeout, text.kerning);
}

void transfer(Transfer& file, MapObjectData& object) {
    transfer_all(file, object.id, object.key, object.name, object.type);
    transfer_enum(file, object.shape, MapShape::Text);
    transfer_all(file, object.visible, object.position, object.size, object.pivot, object.rotation, object.opacity);
    transfer_cell(file, object.tile);
    transfer_all(file, object.points, object.properties);
    if (object.shape == MapShape::Text) transfer(file, object.text);
    require(file, is_opacity(object.opacity));
}

void transfer(Transfer& file, MapFrame& frame) {
    transfer_all(file, frame.tile, frame.milliseconds);
    require(file, is_tile(file, frame.tile) && frame.milliseconds >= 1);
}

void transfer(Transfer& file, MapTile& tile) {
    transfer_all(file, tile.image, tile.x, tile.y, tile.width, tile.height, tile.tileset, tile.id, tile.type,
                 tile.frames, tile.shapes, tile.properties);
    require(file, is_within(tile.x | tile.y | tile.width | tile.height, 0, 0xffffff) && tile.id >= -1);
}

void transfer(Transfer& file, MapTileset& set) {
    transfer_all(file, set.name, set.type, set.first_tile, set.columns, set.rows, set.offset, set.fit_to_cell,
                 set.keep_aspect, set.properties);
    require(file, (set.first_tile | set.columns | set.rows) >= 0 &&
                      set.first_tile + int64_t{set.columns} * set.rows <= file.tile_count);
}

void transfer(Transfer& file, MapChunk& chunk) {
    transfer_all(file, chunk.column, chunk.row, chunk.wide);
    chunk.cells = transfer_bytes(file, chunk.cells, map_chunk_cells * (chunk.wide ? size_t{4} : 2));
    constexpr int reach = chunk_coordinate(max_cell_coordinate);
    require(file, is_within(chunk.column, -reach, reach) && is_within(chunk.row, -reach, reach));
}

// This is most of the work of loading a large map, and with the width fixed it is vectorised.
template <class T>
T highest_cell(const uint8_t* cells) {
    T highest = 0;
    for (size_t i = 0; i < map_chunk_cells; ++i) {
        T cell;
        memcpy(&cell, cells + i * sizeof cell, sizeof cell);
        highest = max(highest, cell);
    }
    return highest;
}

void transfer_chunks(Transfer& file, Span<const MapChunk>& chunks, bool are_tiles) {
    transfer(file, chunks);
    for (int i = 0; i < chunks.count && !file.reader.failed; ++i) {
        const MapChunk& chunk = chunks[i];
        const MapChunk& before = chunks[max(i - 1, 0)];
        require(file, i == 0 || before.row < chunk.row || (before.row == chunk.row && before.column < chunk.column));
        const MapCell highest = chunk.wide ? highest_cell<uint32_t>(chunk.cells) : highest_cell<uint16_t>(chunk.cells);
        require(file, are_tiles ? is_tile(file, tile_of(highest)) : highest <= INT32_MAX);
    }
}

void transfer(Transfer& file, MapGrid& grid) {
    transfer_enum(file, grid.orientation, MapOrientation::Oblique);
    transfer_enum(file, grid.stagger, MapStagger::EvenColumns);
    transfer_enum(file, grid.order, MapOrder::LeftUp);
    transfer_all(file, grid.cell_size, grid.hexagon_side, grid.origin, grid.column_step, grid.row_step);
    require(file, grid.cell_size.x >= 1 && grid.cell_size.y >= 1 && cross(grid.column_step, grid.row_step) != 0);
}

void transfer(Transfer& file, MapLooseTile& tile) {
    transfer_all(file, tile.column, tile.row);
    transfer_cell(file, tile.cell);
    transfer_all(file, tile.offset, tile.opacity);
    require(file, is_within(tile.column, -max_cell_coordinate, max_cell_coordinate) &&
                      is_within(tile.row, -max_cell_coordinate, max_cell_coordinate) && is_opacity(tile.opacity));
}

void transfer(Transfer& file, MapValueName& name) { transfer_all(file, name.value, name.name, name.group, name.color); }

void transfer(Transfer& file, MapPicture& picture) {
    transfer_all(file, picture.image, picture.source_corner, picture.source_size, picture.size, picture.repeat_x,
                 picture.repeat_y);
}

void transfer(Transfer& file, MapLayer& layer) {
    transfer_enum(file, layer.kind, MapLayerKind::Group);
    transfer_all(file, layer.name, layer.type, layer.parent, layer.hidden);
    transfer_enum(file, layer.blend, MapBlend::Screen);
    transfer_all(file, layer.scale, layer.properties, layer.visible, layer.offset, layer.parallax, layer.tint,
                 layer.opacity, layer.grid);
    require(file, is_opacity(layer.opacity) && layer.scale > 0);
    if (layer.kind == MapLayerKind::Tiles) {
        transfer(file, layer.tile_anchor);
        transfer_chunks(file, layer.tiles, true);
        transfer(file, layer.loose_tiles);
        transfer_chunks(file, layer.values, false);
        transfer(file, layer.value_names);
    }
    if (layer.kind == MapLayerKind::Objects) transfer_all(file, layer.objects, layer.sort_by_y);
    if (layer.kind == MapLayerKind::Picture) transfer(file, layer.picture);
}

void transfer(Transfer& file, MapNeighbour& neighbour) {
    transfer(file, neighbour.level);
    transfer_enum(file, neighbour.side, MapSide::Overlapping);
}

void transfer(Transfer& file, MapLevel& level) {
    transfer_all(file, level.name, level.key, level.type, level.world, level.position, level.depth, level.size,
                 level.infinite, level.columns, level.rows, level.grid, level.background, level.parallax_origin,
                 level.properties, level.neighbours, level.layers);
    require(file, is_within(level.columns, 0, max_cell_coordinate) && is_within(level.rows, 0, max_cell_coordinate));
    for (int i = 0; i < level.layers.count; ++i) {
        const int parent = level.layers[i].parent;
        require(file,
                parent == -1 || (is_within(parent, 0, i - 1) && level.layers[parent].kind == MapLayerKind::Group));
    }
}

bool transfer_map(Transfer& file, MapData& map) {
    file.tile_count = map.tiles.count;
    transfer_all(file, file.tile_count, map.tilesets, map.tiles, map.levels);
    require(file, file.tile_count == map.tiles.count && map.tiles.count > 0 && map.levels.count > 0);
    for (const MapTile& tile : map.tiles) require(file, is_within(tile.tileset, 0, map.tilesets.count - 1));
    for (const MapLevel& level : map.levels) {
        for (const MapNeighbour& next : level.neighbours) require(file, is_within(next.level, 0, map.levels.count - 1));
    }
    return !file.reader.failed;
}

}  // namespace

Bytes write_map_file(Arena& arena, const MapData& map) {
    ByteWriter writer = {arena};
    Transfer file = {arena, &writer};
    MapData written = map;
    return transfer_map(file, written) ? finish_cooked_file(writer, CookedKind::Map, map_version) : Bytes{};
}

bool read_map_file(Bytes file, Arena& arena, MapData& map, Error& error) {
    Transfer payload = {arena};
    if (!read_payload(file, CookedKind::Map, map_version, arena, payload.reader.bytes, error)) return false;
    map = {};
    if (transfer_map(payload, map) && bytes_left(payload.reader) == 0) return true;
    map = {};
    return fail(error, "it is damaged: a count, an index or a number in it is impossible");
}

}  // namespace rondo
