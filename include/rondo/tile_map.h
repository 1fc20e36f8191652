// Tile maps in the world. A map is an entity with an `EntityMap`: the top left of its level is at the entity's
// position, and a pixel of it is one over `pixels_per_unit`. A layer that the map lacks gives one warning, and counts
// as empty.
#pragma once

#include <rondo/components.h>
#include <rondo/map_objects.h>
#include <rondo/transform.h>

namespace rondo {

/// Changes to tiles, layers and objects belong to the entity. It keeps them for each level that it has shown.
struct EntityMap {
    TileMap map = {};
    int level = 0;
    int layer = -1000;       ///< The draw layer of its rearmost layer. Sprites cover the tiles of their own layer.
    int layer_step = 10;     ///< From the draw layer of each to that of the next.
    Color color = {};        ///< Multiplies all of it.
    bool background = true;  ///< Whether the level's colour is drawn behind it.
};
RONDO_ENGINE_COMPONENT(EntityMap);

RONDO_API Entity spawn_map(World& world, const EntityMap& map, Vec2 position = {});

/// Around its level, in the world. An infinite map reaches as far as the tiles in its file.
RONDO_API Bounds map_bounds(const World& world, Entity map);

/// Undoes every change to its tiles, values, layers and objects.
RONDO_API void reset_map(World& world, Entity map);

// Layers. They are counted from the back, and a group comes before its members.

struct MapLayerInfo {
    int index = -1;  ///< -1 if there is no such layer.
    const char* name = "";
    const char* type = "";
    int group = -1;  ///< The index of the one that it is in.
    int draw_layer = 0;
    bool visible = false;  ///< It and all of its groups are.
    Vec2 cell_size = {};   ///< Of the box around a cell, in world units.
    MapProperties properties = {};
};

RONDO_API int map_layer_count(const World& world, Entity map);
/// This one does not warn, so it can ask whether a layer exists.
RONDO_API MapLayerInfo map_layer(const World& world, Entity map, NameOrIndex layer);

/// Hiding a group hides its members.
RONDO_API void set_map_layer_visible(World& world, Entity map, NameOrIndex layer, bool visible);
/// Multiplies the layer, or every member of the group.
RONDO_API void set_map_layer_color(World& world, Entity map, NameOrIndex layer, Color color);
/// In place of the one that `EntityMap` gives it. A group takes its members along.
RONDO_API void set_map_draw_layer(World& world, Entity map, NameOrIndex layer, int draw_layer);
/// Sorts its tiles and objects by Y among the sprites of its draw layer, so that they can walk behind a tree. A layer
/// starts so if it has a property `sort_by_y` that is true.
RONDO_API void sort_map_layer_by_y(World& world, Entity map, NameOrIndex layer, bool sorted = true);

// Cells. They are numbered as in the editor, so rows go down. Parallax does not move them.

struct MapCellIndex {
    int column = 0;
    int row = 0;

    constexpr bool operator==(const MapCellIndex&) const = default;
};

/// The square, diamond or hexagon that holds this point of the world. It may be outside the level.
RONDO_API MapCellIndex world_to_cell(const World& world, Entity map, NameOrIndex layer, Vec2 point);
/// Its centre.
RONDO_API Vec2 cell_to_world(const World& world, Entity map, NameOrIndex layer, MapCellIndex cell);

/// Where LDtk has stacked tiles, it is the lowest.
RONDO_API TileId tile_at(const World& world, Entity map, NameOrIndex layer, MapCellIndex cell);
/// Replaces all that the cell shows; `{}` empties it. The cell may be outside the level.
RONDO_API void set_tile(World& world, Entity map, NameOrIndex layer, MapCellIndex cell, TileId tile);

/// The number in an LDtk IntGrid; 0 is empty. Setting it does not change the tiles.
RONDO_API int grid_value_at(const World& world, Entity map, NameOrIndex layer, MapCellIndex cell);
RONDO_API void set_grid_value(World& world, Entity map, NameOrIndex layer, MapCellIndex cell, int value);
RONDO_API const char* grid_value_name(const World& world, Entity map, NameOrIndex layer, int value);
/// 0 if no value has that name.
RONDO_API int find_grid_value(const World& world, Entity map, NameOrIndex layer, const char* name);

/// Gives the cell the tile and the value that the file has.
RONDO_API void reset_cell(World& world, Entity map, NameOrIndex layer, MapCellIndex cell);

struct TileInfo {
    const char* tileset = "";
    const char* type = "";  ///< Tiled's class.
    Image image = {};
    ImageRegion region = {};
    MapProperties properties = {};
    MapProperties tileset_properties = {};
};

/// It is empty for a tile that the map's tilesets lack.
RONDO_API TileInfo tile_info(const World& world, Entity map, TileId tile);
/// The first of that type, or none.
RONDO_API TileId find_tile(const World& world, Entity map, const char* type);

}  // namespace rondo
