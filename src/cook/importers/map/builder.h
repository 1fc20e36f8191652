// What the Tiled and LDtk readers share: memory for the map that they build, its tiles and pictures, and its limits.
#pragma once

#include <array>

#include "cook/import.h"
#include "formats/map_data.h"

namespace rondo {

/// In cells, of a layer or of a chunk in the source.
inline constexpr int max_map_side = 65536;
/// Over all layers and levels. It is sixteen full layers of 4,096 by 4,096.
inline constexpr int64_t max_map_cells = int64_t{1} << 28;
/// Over all tilesets.
inline constexpr int max_map_tiles = 1 << 20;
/// The furthest from zero of any position, size or factor.
inline constexpr int max_map_number = 1'000'000'000;

struct MapImage {
    Image image = {};
    int width = 0;  ///< 0 if it is not known.
    int height = 0;
};

struct MapBuilder {
    Import& import;
    WorkArena arena = WorkArena();
    std::vector<MapTileset> tilesets = {{}};
    std::vector<MapTile> tiles = {{}};
    std::map<std::string, MapImage> images = {};
    int64_t cells_read = 0;
    int64_t cells_stored = 0;
};

template <class T>
Span<const T> span_of(const std::vector<T>& items) {
    return {items.data(), static_cast<int>(items.size())};
}

/// These copy into the builder's arena.
const void* keep_bytes(MapBuilder& builder, const void* bytes, size_t size);
const char* keep(MapBuilder& builder, std::string_view text);
template <class T>
Span<const T> keep(MapBuilder& builder, const std::vector<T>& items) {
    return {static_cast<const T*>(keep_bytes(builder, items.data(), items.size() * sizeof(T))), span_of(items).count};
}

/// What the file `from` calls `path`, as the name of an asset. An empty path stays empty.
const char* keep_asset_name(MapBuilder& builder, const std::string& from, std::string_view path);

/// Reads a part of the map, such as a tileset, by its path from `assets/`. Refuses if it is not there.
Buffer read_map_part(MapBuilder& builder, const char* what, const std::string& path);

/// The text after any byte-order mark and spaces.
std::string_view from_first_mark(Bytes source);

/// From `#RRGGBB` or `#AARRGGBB`, with or without the `#`.
std::optional<Color> parse_map_color(std::string_view text);

struct MapImageDesc {
    std::string path;  ///< From `assets/`.
    int width = 0;     ///< What the map says. At 0 the picture is measured.
    int height = 0;
    std::optional<Color> transparent = {};
    Buffer embedded = {};  ///< The picture's file, if the map holds it.
};

/// A picture that is an asset of its own is only named. Any other is cooked in with the map.
MapImage find_map_image(MapBuilder& builder, const MapImageDesc& desc);

/// How one picture is cut into tiles.
struct TileCut {
    MapImage picture = {};
    int tile_width = 1;
    int tile_height = 1;
    int margin = 0;
    int spacing = 0;
    int columns = 0;
    int rows = 0;
};

/// Adds the tileset with the tiles of its grid, and returns its index.
int add_tileset(MapBuilder& builder, MapTileset tileset, const TileCut& cut);
int add_tile(MapBuilder& builder, const MapTile& tile);

/// Call it before decoding cells, so that a small file cannot ask for much memory or time.
void count_cells_read(MapBuilder& builder, int columns, int rows);

/// The cells of one layer, which may come in any order and be far apart.
struct ChunkBuilder {
    using Place = std::pair<int, int>;  ///< Row, then column, which is the order of a cooked map.

    MapBuilder& builder;
    std::map<Place, std::array<MapCell, map_chunk_cells>> chunks = {};
    Place last_place = {};
    MapCell* last_cells = nullptr;
};

void set_cell(ChunkBuilder& cells, int column, int row, MapCell cell);
Span<const MapChunk> finish_chunks(const ChunkBuilder& cells);

constexpr Vec2 to_pixels(double x, double y) { return {static_cast<float>(x), static_cast<float>(y)}; }

constexpr MapGrid orthogonal_grid(Vec2 cell_size) {
    return {.cell_size = cell_size, .column_step = {cell_size.x, 0}, .row_step = {0, cell_size.y}};
}

}  // namespace rondo
