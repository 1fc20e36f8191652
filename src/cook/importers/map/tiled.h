// Reading a Tiled map, and what the parts of that reader share.
#pragma once

#include "cook/importers/map/tiled_node.h"

namespace rondo {

MapLevel read_tiled_map(MapBuilder& builder, Bytes source);

struct TiledTileset {
    int index = 0;  ///< In the builder.
    int tile_width = 0;
    int tile_height = 0;
    bool has_warned = false;
    std::optional<Vec2> object_pivot = {};
    std::map<int, int> other_tiles = {};  ///< By id: those that are not cut from its one picture.
};

/// A template, or a tileset in a file of its own.
struct TiledPart {
    Buffer content;
    TiledFile file;
    TiledNode root;
};

/// The tilesets of a map or a template, by the global id of their first tile.
using TiledTilesets = std::map<uint32_t, TiledTileset*>;

struct TiledReader {
    MapBuilder& builder;
    std::vector<std::unique_ptr<TiledTileset>> tilesets = {};  ///< In the order of the builder, less its blank one.
    std::map<std::string, TiledTileset*> tilesets_by_path = {};
    std::map<std::string, TiledPart> templates = {};
};

void read_tiled_part(MapBuilder& builder, const char* kind, const std::string& path, TiledPart& part);

/// Reads the tilesets that a map or a template holds or names.
TiledTilesets read_tiled_tilesets(TiledReader& reader, const std::vector<TiledNode>& references);

/// The picture of a tileset, a tile or an image layer, if it has one.
MapImage read_tiled_image(MapBuilder& builder, const TiledNode& owner);

/// Turns a global id with its flags into a cell. `user` is blamed for one that is in no tileset.
MapCell tiled_cell(MapBuilder& builder, const TiledTilesets& tilesets, uint32_t global_id, const TiledNode& user);

/// The global ids of a layer or of one of its chunks, in rows. `data` is the node that names the encoding.
std::vector<uint32_t> decode_tiled_cells(const TiledNode& data, const TiledNode& block, size_t count);
Buffer decode_base64(const TiledNode& owner, std::string_view text);

/// The node's own properties and those of `inherited` that it does not override, sorted by name.
Span<const MapProperty> read_tiled_properties(MapBuilder& builder, const TiledNode& owner,
                                              Span<const MapProperty> inherited = {});
/// Before Tiled 1.2, JSON kept the properties of a tile in two objects, apart from the tile.
Span<const MapProperty> read_old_tiled_properties(MapBuilder& builder, const TiledNode& values, const TiledNode& types);

/// How the coordinates of objects become pixels.
struct TiledSpace {
    Vec2 origin = {};
    Vec2 x_axis = {1, 0};
    Vec2 y_axis = {0, 1};
    Vec2 tile_pivot = {0, 1};  ///< For a tileset that does not choose.
};

TiledSpace isometric_space(Vec2 cell_size, int rows);

/// `tilesets` is null for the collision shapes of a tile, which cannot be tiles themselves.
Span<const MapObjectData> read_tiled_objects(TiledReader& reader, const TiledNode& group, const TiledSpace& space,
                                             const TiledTilesets* tilesets);

}  // namespace rondo
