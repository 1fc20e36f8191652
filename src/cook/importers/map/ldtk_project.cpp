// An LDtk project's worlds and levels.
#include <algorithm>

#include "cook/importers/map/ldtk.h"
#include "formats/image_data.h"

namespace rondo {

static MapLayer read_background(MapBuilder& builder, const Json& level) {
    const Json place = level["__bgPos"];
    const MapImage image = find_map_image(builder, {referred_path(builder.import.path, level["bgRelPath"].text())});
    const Vec2 whole_size = to_pixels(image.width, image.height);
    MapLayer layer = {.kind = MapLayerKind::Picture, .name = "__background"};
    MapPicture& picture = layer.picture;
    picture = {.image = image.image, .source_size = whole_size, .size = whole_size};
    picture.repeat_x = picture.repeat_y = level["bgPos"].text_or("") == "Repeat";
    if (!place || picture.repeat_x) return layer;

    std::vector<float> crop;
    for (const Json number : place["cropRect"].items()) crop.push_back(ldtk_number(number, 0));
    if (crop.size() != 4) place["cropRect"].refuse("must be four numbers");
    layer.offset = ldtk_pair(place["topLeftPx"]);
    picture.source_corner = {crop[0], crop[1]};
    picture.source_size = {crop[2], crop[3]};
    picture.size = picture.source_size * ldtk_pair(place["scale"]);
    return layer;
}

static void read_contents(LdtkReader& reader, const Json& source, MapLevel& level) {
    if (!source["layerInstances"]) source["layerInstances"].refuse("is missing; save the project again");
    std::vector<MapLayer> layers;
    for (const Json instance : source["layerInstances"].items()) layers.push_back(read_ldtk_layer(reader, instance));
    if (source["bgRelPath"]) layers.push_back(read_background(reader.builder, source));
    std::reverse(layers.begin(), layers.end());  // LDtk lists them from the front.
    level.layers = keep(reader.builder, layers);
    level.properties = keep(reader.builder, read_ldtk_fields(reader, source, level.grid.cell_size));
}

static MapLevel read_level(LdtkReader& reader, const Json& project, const Json& source) {
    MapBuilder& builder = reader.builder;
    const int side = project["defaultGridSize"].whole_or(16, 1, max_image_side);
    const int width = source["pxWid"].whole(0, max_map_number);
    const int height = source["pxHei"].whole(0, max_map_number);
    MapLevel level = {.name = keep(builder, source["identifier"].text()),
                      .key = keep(builder, source["iid"].text_or("")),
                      .position = {ldtk_number(source["worldX"], 0), ldtk_number(source["worldY"], 0)},
                      .depth = source["worldDepth"].whole_or(0),
                      .size = to_pixels(width, height),
                      .columns = (width + side - 1) / side,
                      .rows = (height + side - 1) / side,
                      .grid = orthogonal_grid(to_pixels(side, side)),
                      .background = ldtk_color(source["__bgColor"], ldtk_color(project["bgColor"], {0, 0, 0, 0})),
                      .parallax_origin = to_pixels(width, height) / 2};
    if (source["layerInstances"] || !source["externalRelPath"]) {
        read_contents(reader, source, level);
    } else {
        const std::string path = referred_path(builder.import.path, source["externalRelPath"].text());
        const JsonDocument document = parse_json(view_of(read_map_part(builder, "level", path)), path);
        read_contents(reader, Json(document), level);
    }
    return level;
}

// Before LDtk 1.0 a level had only its `uid`, and until 1.2 neighbours gave both.
static std::string level_key(const Json& iid, const Json& uid) {
    return iid ? iid.text() : std::to_string(uid.whole());
}

static void link_neighbours(MapBuilder& builder, const std::vector<Json>& sources, std::vector<MapLevel>& levels) {
    static constexpr std::string_view sides[] = {"n", "e", "s", "w", "ne", "se", "sw", "nw", ">", "<", "o"};
    std::map<std::string, int> indices;
    for (size_t i = 0; i < sources.size(); ++i) {
        indices[level_key(sources[i]["iid"], sources[i]["uid"])] = static_cast<int>(i);
    }
    for (size_t i = 0; i < sources.size(); ++i) {
        std::vector<MapNeighbour> neighbours;
        for (const Json neighbour : sources[i]["__neighbours"].items()) {
            const auto level = indices.find(level_key(neighbour["levelIid"], neighbour["levelUid"]));
            const std::string_view* side = std::find(std::begin(sides), std::end(sides), neighbour["dir"].text());
            if (level == indices.end() || side == std::end(sides)) {
                warn(builder.import, "%s is left out, as its level or its side is unknown", neighbour.place().c_str());
            } else {
                neighbours.push_back({level->second, static_cast<MapSide>(side - sides)});
            }
        }
        levels[i].neighbours = keep(builder, neighbours);
    }
}

std::vector<MapLevel> read_ldtk_project(MapBuilder& builder, Bytes source) {
    const JsonDocument document = parse_json(source);
    const Json project(document);
    const Json definitions = project["defs"];
    if (!definitions)
        refuse("it is not an LDtk project, as it has no definitions; a level's file cooks with its project");
    LdtkReader reader = {builder};
    for (const Json tileset : definitions["tilesets"].items()) read_ldtk_tileset(reader, tileset);
    for (const Json layer : definitions["layers"].items()) reader.layers.emplace(layer["uid"].whole(), layer);
    for (const Json entity : definitions["entities"].items()) reader.entities.emplace(entity["uid"].whole(), entity);

    // A project with one world is that world.
    std::vector<Json> worlds = {project};
    for (const Json world : project["worlds"].items()) worlds.push_back(world);

    std::vector<Json> sources;
    std::vector<MapLevel> levels;
    for (const Json& world : worlds) {
        const char* name = keep(builder, world["identifier"].text_or(""));
        const std::string_view layout = world["worldLayout"].text_or("");
        const Vec2 direction = to_pixels(layout == "LinearHorizontal", layout == "LinearVertical");
        Vec2 next_in_line;
        for (const Json entry : world["levels"].items()) {
            MapLevel& level = levels.emplace_back(read_level(reader, project, entry));
            level.world = name;
            // LDtk gives no positions to levels in a line, so they go end to end.
            if (direction != Vec2{}) level.position = next_in_line;
            next_in_line += level.size * direction;
            sources.push_back(entry);
        }
    }
    if (levels.empty()) refuse("it has no levels; add one in LDtk");
    link_neighbours(builder, sources, levels);
    return levels;
}

}  // namespace rondo
