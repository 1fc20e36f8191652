// What a map holds beside its tiles: objects to spawn things from, custom properties, and LDtk's levels.
//
// All that these functions return points into the map, and is good until the tick or draw returns. No text is null.
#pragma once

#include <rondo/entity.h>

namespace rondo {

struct MapData;
struct MapObjectData;
struct MapProperty;

/// Picks a layer or a property: `"ground"`, or `2` for the third. Of several with one name, it is the first.
struct NameOrIndex {
    const char* name = nullptr;
    int index = -1;

    constexpr NameOrIndex() = default;
    constexpr NameOrIndex(const char* text) : name(text) {}
    constexpr NameOrIndex(int number) : index(number) {}
    template <int Capacity>
    constexpr NameOrIndex(const String<Capacity>& text) : name(text.text) {}
};

/// A tile, and how it is turned. It is plain data, and means the same tile after the map has been edited. Zero is none.
struct TileId {
    uint32_t tileset = 0;  ///< A hash of its name.
    int id = 0;            ///< The editor's number for it within its tileset.
    bool flip_x = false;
    bool flip_y = false;
    bool transpose = false;  ///< Swaps X and Y before the flips. With `flip_x`, that is a quarter turn clockwise.
    uint8_t turns = 0;       ///< On hexagons, in place of that: from 0 to 3 sixths of a turn clockwise, after them.

    constexpr explicit operator bool() const { return tileset != 0; }
    constexpr bool operator==(const TileId&) const = default;
};

constexpr TileId tile_id(const char* tileset, int id) {
    return {static_cast<uint32_t>(detail::hash_name(tileset)) | 1u << 31, id};
}

/// The properties of something, or the members of one that is a class or a list.
struct MapProperties {
    int count = 0;

    // The rest is the engine's.
    const MapProperty* first = nullptr;
    const MapData* map = nullptr;
    Vec2 to_world[3] = {};
};

// Each gives `absent` for a property that is missing, unset or of another type.

RONDO_API bool bool_property(const MapProperties& properties, NameOrIndex which, bool absent = false);
/// A reference to an object is that object's `id`.
RONDO_API int int_property(const MapProperties& properties, NameOrIndex which, int absent = 0);
/// It takes whole numbers too.
RONDO_API float float_property(const MapProperties& properties, NameOrIndex which, float absent = 0);
/// An enum is its name, and a file is its path from `assets/`.
RONDO_API const char* text_property(const MapProperties& properties, NameOrIndex which, const char* absent = "");
RONDO_API Color color_property(const MapProperties& properties, NameOrIndex which, Color absent = {});
/// In the world.
RONDO_API Vec2 point_property(const MapProperties& properties, NameOrIndex which, Vec2 absent = {});
RONDO_API TileId tile_property(const MapProperties& properties, NameOrIndex which, TileId absent = {});
/// The members of a class or a list. Anything else has none.
RONDO_API MapProperties nested_properties(const MapProperties& properties, NameOrIndex which);

/// False for one that is unset.
RONDO_API bool has_property(const MapProperties& properties, NameOrIndex which);
RONDO_API const char* property_name(const MapProperties& properties, int index);

enum class MapShape : uint8_t { Rectangle, Ellipse, Capsule, Point, Polygon, Polyline, Text };

/// A Tiled object or an LDtk entity, where it is in the world.
struct MapObject {
    int id = 0;
    const char* key = "";  ///< LDtk's `iid`.
    const char* name = "";
    const char* type = "";  ///< Tiled's class, or the name of LDtk's entity.
    int layer = 0;          ///< An index among the map's layers.
    int draw_layer = 0;     ///< Of that layer.
    MapShape shape = MapShape::Rectangle;
    bool visible = true;

    Vec2 position = {};  ///< Of its pivot, which is what the editor shows as its position.
    Vec2 center = {};
    Vec2 size = {};
    float rotation = 0;  ///< Counter-clockwise, in radians.

    TileId tile = {};
    Image image = {};  ///< With `region`, the picture of that tile.
    ImageRegion region = {};
    const char* text = "";
    MapProperties properties = {};

    const MapObjectData* source = nullptr;  ///< The engine's.

    constexpr explicit operator bool() const { return source != nullptr; }
};

/// An object must match every field that is set.
struct MapObjectFilter {
    NameOrIndex layer = {};
    const char* type = nullptr;
    const char* name = nullptr;
    const char* key = nullptr;
    int id = -1;
};

/// Those of an entity with an `EntityMap`, hidden or not, by layer and then in the file's order.
RONDO_API Span<MapObject> map_objects(Scratch& scratch, const World& world, Entity map,
                                      const MapObjectFilter& filter = {});
/// The first of them, or one that is false.
RONDO_API MapObject find_map_object(const World& world, Entity map, const MapObjectFilter& filter);

/// The corners of a polygon or a polyline, in the world.
RONDO_API Span<Vec2> map_object_points(Scratch& scratch, const MapObject& object);

/// A map draws the objects that have a tile or text. Hide one when an entity takes its place.
RONDO_API void set_map_object_visible(World& world, Entity map, const MapObject& object, bool visible);

enum class MapSide : uint8_t {
    North,
    East,
    South,
    West,
    NorthEast,
    SouthEast,
    SouthWest,
    NorthWest,
    Above,
    Below,
    Overlapping,
};

struct MapNeighbour {
    int level = 0;
    MapSide side = MapSide::North;
};

struct MapLevelInfo {
    const char* name = "";
    const char* key = "";  ///< LDtk's `iid`.
    const char* type = "";
    const char* world = "";
    Vec2 position = {};  ///< Of its top left, in world units. Levels that are spawned there meet as in the editor.
    Vec2 size = {};
    int depth = 0;  ///< Which floor of its world it is on.
    int columns = 0;
    int rows = 0;
    Color background = {0, 0, 0, 0};
    Span<const MapNeighbour> neighbours = {};
    MapProperties properties = {};  ///< Their points are where they would be with the level at `position`.
};

/// It is empty if there is no such level.
RONDO_API MapLevelInfo map_level(const World& world, TileMap map, int level = 0);

/// By its name or its key; -1 if there is none.
RONDO_API int find_map_level(TileMap map, const char* name);

}  // namespace rondo
