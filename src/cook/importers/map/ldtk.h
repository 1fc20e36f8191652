// Reading an LDtk project, and what the parts of that reader share.
#pragma once

#include "cook/importers/map/builder.h"
#include "cook/json.h"

namespace rondo {

/// The levels of all its worlds.
std::vector<MapLevel> read_ldtk_project(MapBuilder& builder, Bytes source);

struct LdtkTileset {
    int index = 0;  ///< In the builder.
    TileCut cut = {};
    std::map<std::array<int, 4>, int> free_rectangles = {};
};

struct LdtkReader {
    MapBuilder& builder;
    // Definitions, by their `uid`.
    std::map<int, LdtkTileset> tilesets = {};
    std::map<int, Json> layers = {};
    std::map<int, Json> entities = {};
    std::map<std::string, int> object_ids = {};  ///< By `iid`, numbered as they are first met.
    int last_object_id = 0;
};

float ldtk_number(const Json& value, float absent);
/// From an array of two numbers.
Vec2 ldtk_pair(const Json& value);
Color ldtk_color(const Json& value, Color absent);

/// The definition that `uid` names.
template <class T>
T& ldtk_definition(std::map<int, T>& definitions, const Json& uid) {
    const auto found = definitions.find(uid.whole());
    if (found == definitions.end()) uid.refuse("names a definition that the project lacks; save it again from LDtk");
    return found->second;
}

void read_ldtk_tileset(LdtkReader& reader, const Json& definition);

/// The tile that shows these pixels: x, y, width and height.
int ldtk_tile(MapBuilder& builder, LdtkTileset& tileset, const std::array<int, 4>& rectangle);

/// The fields of a level or an entity. A point names a cell of this size.
std::vector<MapProperty> read_ldtk_fields(LdtkReader& reader, const Json& owner, Vec2 cell_size);
MapObjectData read_ldtk_entity(LdtkReader& reader, const Json& entity, Vec2 cell_size);

MapLayer read_ldtk_layer(LdtkReader& reader, const Json& instance);

}  // namespace rondo
