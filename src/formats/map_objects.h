// What a cooked map holds beside its grid: tiles, objects and their properties. No text is null.
#pragma once

#include <rondo/map_objects.h>

namespace rondo {

/// Of properties within properties, and of layers within groups.
inline constexpr int max_map_depth = 64;

/// A tile and how it is turned: an index into `MapData::tiles`, above four flags. Zero is empty.
using MapCell = uint32_t;

inline constexpr MapCell cell_flip_x = 1;
inline constexpr MapCell cell_flip_y = 2;
inline constexpr MapCell cell_transpose = 4;  ///< Swaps the picture's X and Y before it is flipped.
/// On a hexagonal grid there is no transposing. These turn the picture clockwise after it is flipped.
inline constexpr MapCell cell_turn_60 = 4;
inline constexpr MapCell cell_turn_120 = 8;

constexpr MapCell cell_of(int tile, MapCell flags = 0) { return static_cast<MapCell>(tile) << 4 | flags; }
constexpr int tile_of(MapCell cell) { return static_cast<int>(cell >> 4); }

/// Each says which fields of a `MapProperty` hold the value.
enum class MapPropertyType : uint8_t {
    Null,     ///< None: it was left unset.
    Boolean,  ///< `whole`, 0 or 1.
    Whole,    ///< `whole`, and `number` too.
    Number,   ///< `number`.
    Text,     ///< `text`.
    File,     ///< `text`, as a path from `assets/`.
    Color,    ///< `color`.
    Point,    ///< `point`, in the layer's pixels.
    Object,   ///< `whole`, the `id` of an object. That object may have been deleted.
    Tile,     ///< `whole`, an index into `MapData::tiles`.
    List,     ///< `members`, which have no names.
    Class,    ///< `members`.
};

struct MapProperty {
    const char* name = "";
    MapPropertyType type = MapPropertyType::Null;
    Color color = {};
    const char* type_name = "";  ///< Of the user's own enum or class, if it is one.
    int64_t whole = 0;
    double number = 0;
    const char* text = "";
    Vec2 point = {};
    Span<const MapProperty> members = {};
};

/// Null if there is none of that name.
const MapProperty* find_property(Span<const MapProperty> properties, const char* name);

enum class MapTextAlign : uint8_t { Start, Center, End, Justify };

struct MapText {
    const char* text = "";
    const char* font = "";  ///< A family's name.
    float size = 16;        ///< In pixels.
    Color color = {};
    MapTextAlign horizontal = MapTextAlign::Start;
    MapTextAlign vertical = MapTextAlign::Start;
    bool wrap = false;
    bool bold = false;
    bool italic = false;
    bool underline = false;
    bool strikeout = false;
    bool kerning = true;
};

/// A Tiled object, an LDtk entity, or a tile's collision shape.
struct MapObjectData {
    int id = 0;            ///< What properties call it.
    const char* key = "";  ///< LDtk's `iid`, which unlike its `id` survives an edit.
    const char* name = "";
    const char* type = "";
    MapShape shape = MapShape::Rectangle;
    bool visible = true;
    Vec2 position = {};
    Vec2 size = {};
    Vec2 pivot = {};     ///< The point of its box that is at `position`, as a fraction of `size`.
    float rotation = 0;  ///< Clockwise about `position`, in radians.
    float opacity = 1;
    MapCell tile = 0;              ///< Fills its box.
    Span<const Vec2> points = {};  ///< From `position`, for a polygon or a polyline.
    MapText text = {};
    Span<const MapProperty> properties = {};
};

struct MapFrame {
    int tile = 0;
    int milliseconds = 1;  ///< At least 1.
};

struct MapTile {
    Image image = {};  ///< None for a tile that has no picture.
    /// Its pixels. The picture is an asset of its own, so it may since have become too small for them.
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;
    int tileset = 0;
    int id = -1;  ///< The editor's number for it within its tileset, or -1 for a free rectangle.
    const char* type = "";
    Span<const MapFrame> frames = {};       ///< A looping animation.
    Span<const MapObjectData> shapes = {};  ///< For collision, from the top left of the tile.
    Span<const MapProperty> properties = {};
};

struct MapTileset {
    const char* name = "";
    const char* type = "";
    /// One picture cut into a grid has its tiles together, in rows. A collection has no columns or rows.
    int first_tile = 0;
    int columns = 0;
    int rows = 0;
    Vec2 offset = {};          ///< Moves each tile's picture, and is scaled with it.
    bool fit_to_cell = false;  ///< In a tile layer, a tile takes the size of the cell.
    bool keep_aspect = false;  ///< A tile that is resized fits inside its box, centred.
    Span<const MapProperty> properties = {};
};

}  // namespace rondo
