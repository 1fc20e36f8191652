// Tiled's tilesets, and the global ids that point into them.
#include <cmath>

#include "cook/importers/map/tiled.h"
#include "formats/image_data.h"

namespace rondo {

static constexpr int max_tile_id = (1 << 28) - 1;

void read_tiled_part(MapBuilder& builder, const char* kind, const std::string& path, TiledPart& part) {
    part.content = read_map_part(builder, kind, path);
    part.file = {path, path, view_of(part.content)};
    part.root = parse_tiled_file(part.file, kind);
}

MapImage read_tiled_image(MapBuilder& builder, const TiledNode& owner) {
    const bool is_json = owner.json.has_value();
    const TiledNode image = is_json ? owner : owner.child("image");
    const char* path_key = is_json ? "image" : "source";
    MapImageDesc desc = {.path = image.path(path_key),
                         .width = image.whole(is_json ? "imagewidth" : "width", 0, max_image_side, 0),
                         .height = image.whole(is_json ? "imageheight" : "height", 0, max_image_side, 0),
                         .transparent = image.color(is_json ? "transparentcolor" : "trans")};
    if (image.text(path_key).empty()) {
        desc.path = "inside " + owner.file->path;
        desc.embedded = decode_base64(image, image.child("data").content());
        if (desc.embedded.empty()) return {};
    }
    return find_map_image(builder, desc);
}

// Like Tiled, this makes a blank tile for an id that the tileset lacks.
static int find_or_add_tile(MapBuilder& builder, TiledTileset& set, int id) {
    const MapTileset& cooked = builder.tilesets[static_cast<size_t>(set.index)];
    if (id < cooked.columns * cooked.rows) return cooked.first_tile + id;
    const auto [entry, is_new] = set.other_tiles.try_emplace(id);
    if (is_new) {
        entry->second =
            add_tile(builder, {.width = set.tile_width, .height = set.tile_height, .tileset = set.index, .id = id});
    }
    return entry->second;
}

MapCell tiled_cell(MapBuilder& builder, const TiledTilesets& tilesets, uint32_t global_id, const TiledNode& user) {
    const uint32_t number = global_id & max_tile_id;
    if (number == 0) return 0;
    auto found = tilesets.upper_bound(number);
    if (found == tilesets.begin())
        user.refuse(nullptr, "uses tile %u, which is in no tileset; add its tileset", number);
    TiledTileset& set = *(--found)->second;

    const size_t known_tiles = builder.tiles.size();
    const int tile = find_or_add_tile(builder, set, static_cast<int>(number - found->first));
    if (builder.tiles.size() > known_tiles && !set.has_warned) {
        warn(builder.import, "it uses tiles that the tileset \"%s\" does not have, such as %u; they are blank",
             builder.tilesets[static_cast<size_t>(set.index)].name, number - found->first);
        set.has_warned = true;
    }
    const auto flag = [&](int bit, MapCell meaning) { return global_id >> bit & 1 ? meaning : 0; };
    return cell_of(tile,
                   flag(31, cell_flip_x) | flag(30, cell_flip_y) | flag(29, cell_transpose) | flag(28, cell_turn_120));
}

// The collision editor shows a tile of an isometric tileset standing on one isometric cell.
static TiledSpace collision_space(const TiledNode& tileset, const MapTile& tile) {
    const TiledNode grid = tileset.child("grid");
    if (grid.text("orientation") != "isometric") return {};
    const Vec2 cell = to_pixels(grid.whole("width", 1, max_image_side), grid.whole("height", 1, max_image_side));
    TiledSpace space = isometric_space(cell, 1);
    space.origin.y = static_cast<float>(tile.height) - cell.y;
    return space;
}

static void read_tile(TiledReader& reader, TiledTileset& set, const TiledNode& tileset, const TiledNode& node, int id) {
    MapBuilder& builder = reader.builder;
    const size_t index = static_cast<size_t>(find_or_add_tile(builder, set, id));
    MapTile tile = builder.tiles[index];
    if (const MapImage picture = read_tiled_image(builder, node); picture.image) {
        tile.image = picture.image;
        tile.x = node.whole("x", 0, max_image_side, 0);
        tile.y = node.whole("y", 0, max_image_side, 0);
        tile.width = node.whole("width", 0, max_image_side, picture.width ? picture.width : tile.width);
        tile.height = node.whole("height", 0, max_image_side, picture.height ? picture.height : tile.height);
    }
    std::vector<MapFrame> frames;
    for (const TiledNode& frame : (node.json ? node : node.child("animation")).children("frame", "animation")) {
        frames.push_back({find_or_add_tile(builder, set, frame.whole("tileid", 0, max_tile_id)),
                          max(frame.whole("duration", 0, INT_MAX), 1)});
    }
    tile.type = keep(builder, node.class_name());
    tile.frames = keep(builder, frames);
    tile.shapes = read_tiled_objects(reader, node.child("objectgroup"), collision_space(tileset, tile), nullptr);
    tile.properties = read_tiled_properties(builder, node);
    builder.tiles[index] = tile;
}

static int id_in_key(const Json& member) {
    const double id = parse_tiled_number(member.key()).value_or(-1);
    if (id < 0 || id > max_tile_id || id != std::floor(id)) member.refuse("is not named by a tile's id");
    return static_cast<int>(id);
}

static void read_tiles(TiledReader& reader, TiledTileset& set, const TiledNode& node) {
    const std::optional<Json> list = node.child("tiles").json;
    // Before Tiled 1.2, JSON had objects whose keys were ids.
    if (list && list->type() == JsonType::Object) {
        for (const Json tile : list->members())
            read_tile(reader, set, node, {node.file, nullptr, tile}, id_in_key(tile));
    } else {
        for (const TiledNode& tile : node.children("tile", "tiles")) {
            read_tile(reader, set, node, tile, tile.whole("id", 0, max_tile_id));
        }
    }
    if (!node.json) return;
    for (const Json values : (*node.json)["tileproperties"].members()) {
        const size_t index = static_cast<size_t>(find_or_add_tile(reader.builder, set, id_in_key(values)));
        reader.builder.tiles[index].properties = read_old_tiled_properties(
            reader.builder, {node.file, nullptr, values}, node.child("tilepropertytypes").child(values.key_text()));
    }
}

static std::optional<Vec2> read_object_pivot(const TiledNode& tileset) {
    const int place = tileset.choice("objectalignment", {"unspecified", "topleft", "top", "topright", "left", "center",
                                                         "right", "bottomleft", "bottom", "bottomright"});
    if (place == 0) return {};
    const auto [row, column] = std::div(place - 1, 3);
    return to_pixels(column, row) / 2;
}

static TileCut read_cut(MapBuilder& builder, const TiledNode& node) {
    TileCut cut = {.picture = read_tiled_image(builder, node)};
    const int least_size = cut.picture.image ? 1 : 0;
    cut.tile_width = node.whole("tilewidth", least_size, max_image_side);
    cut.tile_height = node.whole("tileheight", least_size, max_image_side);
    if (!cut.picture.image) return cut;
    cut.margin = node.whole("margin", 0, max_image_side, 0);
    cut.spacing = node.whole("spacing", 0, max_image_side, 0);
    // Tiled wants the margin only at the top and the left.
    const auto tiles_along = [&](int side, int tile) {
        return max(side - cut.margin + cut.spacing, 0) / (tile + cut.spacing);
    };
    cut.columns = tiles_along(cut.picture.width, cut.tile_width);
    cut.rows = tiles_along(cut.picture.height, cut.tile_height);
    return cut;
}

static TiledTileset* read_tileset(TiledReader& reader, const TiledNode& node) {
    MapBuilder& builder = reader.builder;
    const TileCut cut = read_cut(builder, node);
    const TiledNode offset = node.child("tileoffset");
    const MapTileset cooked = {.name = keep(builder, node.text("name")),
                               .type = keep(builder, node.text("class")),
                               .offset = {offset.number("x", 0), offset.number("y", 0)},
                               .fit_to_cell = node.choice("tilerendersize", {"tile", "grid"}) == 1,
                               .keep_aspect = node.choice("fillmode", {"stretch", "preserve-aspect-fit"}) == 1,
                               .properties = read_tiled_properties(builder, node)};
    TiledTileset& set = *reader.tilesets.emplace_back(std::make_unique<TiledTileset>());
    set = {.index = add_tileset(builder, cooked, cut),
           .tile_width = cut.tile_width,
           .tile_height = cut.tile_height,
           .object_pivot = read_object_pivot(node)};
    read_tiles(reader, set, node);
    return &set;
}

static TiledTileset* find_tileset(TiledReader& reader, const TiledNode& reference) {
    if (!reference.has("source")) return read_tileset(reader, reference);
    const std::string path = reference.path("source");
    TiledTileset*& set = reader.tilesets_by_path[path];
    if (!set) {
        TiledPart part;
        read_tiled_part(reader.builder, "tileset", path, part);
        set = read_tileset(reader, part.root);
    }
    return set;
}

static TiledTileset* add_blank_tileset(TiledReader& reader, const TiledNode& reference) {
    const int index = add_tileset(reader.builder, {.name = keep(reader.builder, reference.text("source"))}, {});
    return reader.tilesets
        .emplace_back(std::make_unique<TiledTileset>(TiledTileset{.index = index, .has_warned = true}))
        .get();
}

TiledTilesets read_tiled_tilesets(TiledReader& reader, const std::vector<TiledNode>& references) {
    TiledTilesets tilesets;
    for (const TiledNode& reference : references) {
        const uint32_t first_id = static_cast<uint32_t>(reference.whole("firstgid", 1, max_tile_id));
        // A map of automapping rules names a tileset that is built into Tiled. Its tiles are left blank.
        tilesets[first_id] = reference.text("source").starts_with(":/") ? add_blank_tileset(reader, reference)
                                                                        : find_tileset(reader, reference);
    }
    return tilesets;
}

}  // namespace rondo
