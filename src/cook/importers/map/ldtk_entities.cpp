// LDtk's entities, fields and tilesets.
#include <cmath>

#include "cook/importers/map/ldtk.h"
#include "formats/image_data.h"

namespace rondo {

float ldtk_number(const Json& value, float absent) {
    const double number = value.number_or(absent);
    if (std::abs(number) > max_map_number) value.refuse("must be within %d of zero", max_map_number);
    return static_cast<float>(number);
}

Vec2 ldtk_pair(const Json& value) {
    JsonItems items = value.items();
    if (items.size() != 2) value.refuse("must be two numbers");
    const float x = ldtk_number(*items, 0);
    ++items;
    return {x, ldtk_number(*items, 0)};
}

Color ldtk_color(const Json& value, Color absent) {
    if (!value) return absent;
    const std::optional<Color> color = parse_map_color(value.text());
    if (!color) value.refuse("must be a colour such as #ff8800");
    return *color;
}

static std::array<int, 4> read_rectangle(const Json& numbers) {
    if (numbers.items().size() != 4) numbers.refuse("must be four numbers");
    std::array<int, 4> rectangle = {};
    size_t count = 0;
    for (const Json number : numbers.items()) rectangle[count++] = number.whole(0, max_image_side);
    return rectangle;
}

static MapProperty text_property(MapBuilder& builder, const char* name, std::string_view text) {
    return {.name = name, .type = MapPropertyType::Text, .text = keep(builder, text)};
}

static MapProperty tags_property(MapBuilder& builder, const std::vector<MapProperty>& tags) {
    return {.name = "__tags", .type = MapPropertyType::List, .members = keep(builder, tags)};
}

static std::vector<MapProperty> with_tags(MapBuilder& builder, std::vector<MapProperty> properties, const Json& names) {
    std::vector<MapProperty> tags;
    for (const Json name : names.items()) tags.push_back(text_property(builder, "", name.text()));
    if (!tags.empty()) properties.push_back(tags_property(builder, tags));
    return properties;
}

static void read_tile_properties(MapBuilder& builder, const Json& definition, const MapTileset& tileset) {
    std::map<int, std::vector<MapProperty>> properties;
    std::map<int, std::vector<MapProperty>> tags;
    for (const Json entry : definition["customData"].items()) {
        properties[entry["tileId"].whole(0)].push_back(text_property(builder, "__data", entry["data"].text_or("")));
    }
    for (const Json entry : definition["enumTags"].items()) {
        const MapProperty tag = text_property(builder, "", entry["enumValueId"].text());
        for (const Json id : entry["tileIds"].items()) tags[id.whole(0)].push_back(tag);
    }
    for (const auto& [id, names] : tags) properties[id].push_back(tags_property(builder, names));
    for (const auto& [id, list] : properties) {
        // LDtk keeps what it knew of tiles that a smaller picture has lost.
        if (id >= tileset.columns * tileset.rows) break;
        builder.tiles[static_cast<size_t>(tileset.first_tile) + static_cast<size_t>(id)].properties =
            keep(builder, list);
    }
}

void read_ldtk_tileset(LdtkReader& reader, const Json& definition) {
    MapBuilder& builder = reader.builder;
    const int side = definition["tileGridSize"].whole(1, max_image_side);
    TileCut cut = {.tile_width = side,
                   .tile_height = side,
                   .margin = definition["padding"].whole_or(0, 0, max_image_side),
                   .spacing = definition["spacing"].whole_or(0, 0, max_image_side)};
    // The icons that are built into LDtk have no file.
    if (const Json path = definition["relPath"]) {
        cut.picture = find_map_image(builder, {.path = referred_path(builder.import.path, path.text()),
                                               .width = definition["pxWid"].whole_or(0, 0, max_image_side),
                                               .height = definition["pxHei"].whole_or(0, 0, max_image_side)});
    }
    // Unlike Tiled, LDtk counts a tile that the picture's edge cuts.
    const auto tiles_along = [&](int length) {
        return (max(length - 2 * cut.margin, 0) + side + cut.spacing - 1) / (side + cut.spacing);
    };
    cut.columns = tiles_along(cut.picture.width);
    cut.rows = tiles_along(cut.picture.height);
    const MapTileset tileset = {.name = keep(builder, definition["identifier"].text()),
                                .properties = keep(builder, with_tags(builder, {}, definition["tags"]))};
    reader.tilesets[definition["uid"].whole()] = {add_tileset(builder, tileset, cut), cut};
    read_tile_properties(builder, definition, builder.tilesets.back());
}

int ldtk_tile(MapBuilder& builder, LdtkTileset& tileset, const std::array<int, 4>& rectangle) {
    const auto [x, y, width, height] = rectangle;
    const TileCut& cut = tileset.cut;
    const std::div_t column = std::div(x - cut.margin, cut.tile_width + cut.spacing);
    const std::div_t row = std::div(y - cut.margin, cut.tile_height + cut.spacing);
    if (min(x, y) >= cut.margin && column.rem == 0 && row.rem == 0 && column.quot < cut.columns &&
        row.quot < cut.rows && width == cut.tile_width && height == cut.tile_height) {
        return builder.tilesets[static_cast<size_t>(tileset.index)].first_tile + row.quot * cut.columns + column.quot;
    }
    int& tile = tileset.free_rectangles[rectangle];
    if (tile == 0) tile = add_tile(builder, {cut.picture.image, x, y, width, height, tileset.index});
    return tile;
}

// 0 if there is none, or if its tileset has been deleted.
static int read_tile_rectangle(LdtkReader& reader, const Json& tile) {
    const auto tileset = reader.tilesets.find(tile["tilesetUid"].whole_or(-1));
    if (tileset == reader.tilesets.end()) return 0;
    const auto part = [&](const char* key) { return tile[key].whole(0, max_image_side); };
    const Json before_1_0 = tile["srcRect"];
    return ldtk_tile(reader.builder, tileset->second,
                     before_1_0 ? read_rectangle(before_1_0) : std::array{part("x"), part("y"), part("w"), part("h")});
}

static int object_id(LdtkReader& reader, const Json& iid) {
    if (!iid) return ++reader.last_object_id;  // Before LDtk 1.0.
    int& id = reader.object_ids[iid.text()];
    if (id == 0) id = ++reader.last_object_id;
    return id;
}

static MapProperty read_value(LdtkReader& reader, std::string_view type, const Json& value, Vec2 cell_size) {
    MapBuilder& builder = reader.builder;
    if (!value) return {};
    if (type == "Bool") return {.type = MapPropertyType::Boolean, .whole = value.boolean()};
    if (type == "Int") return {.type = MapPropertyType::Whole, .whole = value.wide_whole()};
    if (type == "Float") return {.type = MapPropertyType::Number, .number = value.number()};
    if (type == "String" || type == "Multilines") return text_property(builder, "", value.text());
    if (type == "Color") return {.type = MapPropertyType::Color, .color = ldtk_color(value, {})};
    if (type == "Tile") return {.type = MapPropertyType::Tile, .whole = read_tile_rectangle(reader, value)};
    if (type == "EntityRef") return {.type = MapPropertyType::Object, .whole = object_id(reader, value["entityIid"])};
    if (type == "FilePath") {
        return {.type = MapPropertyType::File, .text = keep_asset_name(builder, builder.import.path, value.text())};
    }
    if (type == "Point") {
        const Vec2 cell = {ldtk_number(value["cx"], 0), ldtk_number(value["cy"], 0)};
        return {.type = MapPropertyType::Point, .point = (cell + Vec2{0.5f, 0.5f}) * cell_size};
    }
    if (type.starts_with("LocalEnum.") || type.starts_with("ExternEnum.")) {
        MapProperty property = text_property(builder, "", value.text());
        property.type_name = keep(builder, type.substr(type.find('.') + 1));
        return property;
    }
    warn(builder.import, "fields of the unknown type \"%s\" are left unset", std::string(type).c_str());
    return {};
}

std::vector<MapProperty> read_ldtk_fields(LdtkReader& reader, const Json& owner, Vec2 cell_size) {
    std::vector<MapProperty> fields;
    for (const Json field : owner["fieldInstances"].items()) {
        const std::string_view type = field["__type"].text();
        if (type.starts_with("Array<") && type.ends_with('>')) {
            std::vector<MapProperty> items;
            for (const Json item : field["__value"].items()) {
                items.push_back(read_value(reader, type.substr(6, type.size() - 7), item, cell_size));
            }
            fields.push_back({.type = MapPropertyType::List, .members = keep(reader.builder, items)});
        } else {
            fields.push_back(read_value(reader, type, field["__value"], cell_size));
        }
        fields.back().name = keep(reader.builder, field["__identifier"].text());
    }
    return fields;
}

// Old versions leave the size, the pivot and the tags to the definition.
MapObjectData read_ldtk_entity(LdtkReader& reader, const Json& entity, Vec2 cell_size) {
    MapBuilder& builder = reader.builder;
    const Json definition = ldtk_definition(reader.entities, entity["defUid"]);
    const auto length = [&](const char* key) { return ldtk_number(entity[key], ldtk_number(definition[key], 0)); };
    const Json pivot = entity["__pivot"];
    const Json tags = entity["__tags"] ? entity["__tags"] : definition["tags"];
    return {.id = object_id(reader, entity["iid"]),
            .key = keep(builder, entity["iid"].text_or("")),
            .type = keep(builder, entity["__identifier"].text()),
            .shape = definition["renderMode"].text_or("") == "Ellipse" ? MapShape::Ellipse : MapShape::Rectangle,
            .position = ldtk_pair(entity["px"]),
            .size = {length("width"), length("height")},
            .pivot = pivot ? ldtk_pair(pivot)
                           : Vec2{ldtk_number(definition["pivotX"], 0), ldtk_number(definition["pivotY"], 0)},
            .tile = cell_of(read_tile_rectangle(reader, entity["__tile"])),
            .properties = keep(builder, with_tags(builder, read_ldtk_fields(reader, entity, cell_size), tags))};
}

}  // namespace rondo
