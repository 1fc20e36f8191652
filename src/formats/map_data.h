// A cooked map, from Tiled or LDtk. As in those editors, lengths are pixels and Y is down.
#pragma once

#include "base/bytes.h"
#include "base/error.h"
#include "formats/map_objects.h"

namespace rondo {

inline constexpr size_t max_map_size = 1536 * megabyte;
/// No column or row is further from zero, so the difference of two fits in an `int`.
inline constexpr int max_cell_coordinate = 1'000'000'000;

inline constexpr int map_chunk_side = 32;
inline constexpr int map_chunk_cells = map_chunk_side * map_chunk_side;

/// The chunk's column for a cell's column, and likewise for rows. It rounds down.
constexpr int chunk_coordinate(int cell) { return (cell - (cell & (map_chunk_side - 1))) / map_chunk_side; }
/// Which of its chunk's cells this is.
constexpr int index_in_chunk(int column, int row) {
    return (row & (map_chunk_side - 1)) * map_chunk_side + (column & (map_chunk_side - 1));
}

/// A square of cells. Empty ones are left out, so a sparse map is small.
struct MapChunk {
    int column = 0;  ///< Counted in chunks.
    int row = 0;
    bool wide = false;  ///< A cell takes four bytes, not two.
    const uint8_t* cells = nullptr;
};

inline MapCell chunk_cell(const MapChunk& chunk, int index) {
    uint32_t wide = 0;
    uint16_t narrow = 0;
    if (chunk.wide) __builtin_memcpy(&wide, chunk.cells + index * 4, 4);
    if (!chunk.wide) __builtin_memcpy(&narrow, chunk.cells + index * 2, 2);
    return wide | narrow;
}

/// A binary search, by the chunk's own column and row. Null if that part of the map is empty.
const MapChunk* find_chunk(Span<const MapChunk> chunks, int column, int row);
MapCell cell_at(Span<const MapChunk> chunks, int column, int row);

enum class MapOrientation : uint8_t { Orthogonal, Isometric, Staggered, Hexagonal, Oblique };
/// Which cells are moved by half a step.
enum class MapStagger : uint8_t { None, OddRows, EvenRows, OddColumns, EvenColumns };
enum class MapOrder : uint8_t { RightDown, RightUp, LeftDown, LeftUp };

/// Where cells are. One formula, `cell_corner`, serves every orientation.
struct MapGrid {
    MapOrientation orientation = MapOrientation::Orthogonal;
    MapStagger stagger = MapStagger::None;
    MapOrder order = MapOrder::RightDown;  ///< For orthogonal and oblique grids; others are drawn downwards.
    Vec2 cell_size = {1, 1};               ///< Of the box around a cell. At least 1.
    float hexagon_side = 0;
    Vec2 origin = {};
    Vec2 column_step = {1, 0};
    Vec2 row_step = {0, 1};
};

/// The top left of the box around a cell, in the layer's pixels.
Vec2 cell_corner(const MapGrid& grid, int column, int row);

/// A tile that its cell cannot hold, as it lies on another, is translucent, or is off the grid.
struct MapLooseTile {
    int column = 0;
    int row = 0;
    MapCell cell = 0;
    Vec2 offset = {};
    float opacity = 1;
};

/// What one number of an LDtk IntGrid means.
struct MapValueName {
    int value = 0;
    const char* name = "";
    const char* group = "";
    Color color = {};
};

struct MapPicture {
    Image image = {};
    Vec2 source_corner = {};  ///< The part of the image that is shown.
    Vec2 source_size = {};
    Vec2 size = {};  ///< As drawn, from the layer's offset.
    bool repeat_x = false;
    bool repeat_y = false;
};

enum class MapLayerKind : uint8_t { Tiles, Objects, Picture, Group };
enum class MapBlend : uint8_t { Normal, Add, Multiply, Screen };

struct MapLayer {
    MapLayerKind kind = MapLayerKind::Tiles;
    const char* name = "";
    const char* type = "";
    int parent = -1;      ///< The group that it is in, which is an earlier layer, or -1.
    bool hidden = false;  ///< Its own setting, whatever its groups have.
    MapBlend blend = MapBlend::Normal;
    float scale = 1;  ///< LDtk shrinks a distant layer towards its top left.
    Span<const MapProperty> properties = {};

    // These already include the effect of its groups.
    bool visible = true;
    Vec2 offset = {};  ///< From the level's top left.
    Vec2 parallax = {1, 1};
    Color tint = {};
    float opacity = 1;

    MapGrid grid = {};
    Vec2 tile_anchor = {};  ///< The point, as a fraction of each, at which a tile meets a cell of another size.
    Span<const MapChunk> tiles = {};            ///< Sorted by row, then column.
    Span<const MapLooseTile> loose_tiles = {};  ///< Drawn in this order, after all of `tiles`.
    Span<const MapChunk> values = {};           ///< Like `tiles`, but the cells are an IntGrid's plain numbers.
    Span<const MapValueName> value_names = {};

    Span<const MapObjectData> objects = {};
    bool sort_by_y = false;  ///< Objects are drawn from the top down, not in their order.

    MapPicture picture = {};
};

struct MapLevel {
    const char* name = "";
    const char* key = "";  ///< LDtk's `iid`.
    const char* type = "";
    const char* world = "";
    Vec2 position = {};  ///< Of its top left, in its world.
    int depth = 0;       ///< Which floor of its world it is on.
    Vec2 size = {};
    bool infinite = false;  ///< Its cells may be anywhere, whatever its size.
    int columns = 0;
    int rows = 0;
    MapGrid grid = {};  ///< An LDtk layer may have a finer or a coarser one.
    Color background = {0, 0, 0, 0};
    Vec2 parallax_origin = {};  ///< A layer moves by `(view's centre - parallax_origin) * (1 - parallax)`.
    Span<const MapProperty> properties = {};
    Span<const MapNeighbour> neighbours = {};
    Span<const MapLayer> layers = {};  ///< From the back to the front.
};

struct MapData {
    /// The first of each is blank, so that the empty cell needs no special case.
    Span<const MapTileset> tilesets = {};
    Span<const MapTile> tiles = {};
    Span<const MapLevel> levels = {};  ///< At least one.
};

/// Gives no bytes for a map that could not be read back, such as one over `max_map_size`.
Bytes write_map_file(Arena& arena, const MapData& map);

/// The map is kept in `arena`. Every index in it has been checked, and every number is finite. An error gives
/// the cause alone.
bool read_map_file(Bytes file, Arena& arena, MapData& map, Error& error);

}  // namespace rondo
