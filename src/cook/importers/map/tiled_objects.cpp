// Tiled's objects, and the templates that they stand on.
#include <cmath>

#include "cook/importers/map/tiled.h"

namespace rondo {

TiledSpace isometric_space(Vec2 cell_size, int rows) {
    // Along both axes, a cell counts as long as it is high.
    const float across = cell_size.x / cell_size.y / 2;
    return {{static_cast<float>(rows) * cell_size.x / 2, 0}, {across, 0.5f}, {-across, 0.5f}, {0.5f, 1}};
}

static Vec2 project(const TiledSpace& space, Vec2 point) { return space.x_axis * point.x + space.y_axis * point.y; }

static TiledNode find_template(TiledReader& reader, const TiledNode& object) {
    if (object.text("template").empty()) return {};
    const std::string path = object.path("template");
    const auto [entry, is_new] = reader.templates.try_emplace(path);
    const TiledNode& root = entry->second.root;
    if (is_new) read_tiled_part(reader.builder, "template", path, entry->second);
    if (!root.child("object")) root.refuse("object", "is missing");
    return root;
}

static std::optional<MapShape> shape_of(const TiledNode& object) {
    const auto is_marked = [&](const char* key) {
        return object.json ? object.flag(key, false) : bool(object.child(key));
    };
    if (is_marked("ellipse")) return MapShape::Ellipse;
    if (is_marked("capsule")) return MapShape::Capsule;
    if (is_marked("point")) return MapShape::Point;
    if (object.child("polygon")) return MapShape::Polygon;
    if (object.child("polyline")) return MapShape::Polyline;
    if (object.child("text")) return MapShape::Text;
    return {};
}

static std::vector<Vec2> read_points(const TiledNode& object, const char* key) {
    std::vector<Vec2> points;
    if (object.json) {
        for (const TiledNode& point : object.children(nullptr, key)) {
            points.push_back({point.number("x", 0), point.number("y", 0)});
        }
        return points;
    }
    const TiledNode list = object.child(key);
    const std::string_view text = list.text("points");
    for (size_t start = 0; (start = text.find_first_not_of(' ', start)) != text.npos;) {
        const std::string_view pair = text.substr(start, text.find(' ', start) - start);
        const size_t comma = pair.find(',');
        const std::optional<double> x = parse_tiled_number(pair.substr(0, comma));
        const std::optional<double> y = parse_tiled_number(pair.substr(comma + 1));
        if (comma == pair.npos || !x || !y || max(std::abs(*x), std::abs(*y)) > max_map_number) {
            list.refuse("points", "must be pairs of numbers, such as \"0,0 8.5,4\"");
        }
        points.push_back(to_pixels(*x, *y));
        start += pair.size();
    }
    return points;
}

static MapText read_text(MapBuilder& builder, const TiledNode& node) {
    return {.text = keep(builder, node.text("text", node.content())),
            .font = keep(builder, node.text("fontfamily", "sans-serif")),
            .size = node.number("pixelsize", 16),
            .color = node.color("color").value_or(rgb(0x000000)),
            .horizontal = static_cast<MapTextAlign>(node.choice("halign", {"left", "center", "right", "justify"})),
            .vertical = static_cast<MapTextAlign>(node.choice("valign", {"top", "center", "bottom"})),
            .wrap = node.flag("wrap", false),
            .bold = node.flag("bold", false),
            .italic = node.flag("italic", false),
            .underline = node.flag("underline", false),
            .strikeout = node.flag("strikeout", false),
            .kerning = node.flag("kerning", true)};
}

// Clockwise on the screen. Nothing, for a shape that is not the outline of its box.
static std::vector<Vec2> outline_of(MapShape shape, Vec2 size) {
    if (size == Vec2{}) return {};
    if (shape == MapShape::Rectangle) return {{0, 0}, {size.x, 0}, size, {0, size.y}};
    if (shape != MapShape::Ellipse && shape != MapShape::Capsule) return {};
    constexpr int corners = 32;
    const Vec2 radii = shape == MapShape::Ellipse ? size / 2 : Vec2{1, 1} * (min(size.x, size.y) / 2);
    std::vector<Vec2> points;
    for (int i = 0; i < corners; ++i) {
        const Vec2 direction = from_angle((static_cast<float>(i) + 0.5f) * tau / corners);
        const Vec2 side = {sign_of(direction.x), sign_of(direction.y)};
        points.push_back(size / 2 + side * (size / 2 - radii) + direction * radii);
    }
    return points;
}

static void read_shape(MapBuilder& builder, const TiledNode& node, const TiledSpace& space, MapObjectData& object) {
    object.shape = shape_of(node).value_or(MapShape::Rectangle);
    if (object.shape == MapShape::Text) object.text = read_text(builder, node.child("text"));
    std::vector<Vec2> points;
    if (object.shape == MapShape::Polygon || object.shape == MapShape::Polyline) {
        points = read_points(node, object.shape == MapShape::Polygon ? "polygon" : "polyline");
    } else if (space.x_axis != Vec2{1, 0} || space.y_axis != Vec2{0, 1}) {
        // A box that lies on a slanted grid is no box on the screen.
        points = outline_of(object.shape, object.size);
        if (!points.empty()) object.shape = MapShape::Polygon;
    }
    for (Vec2& point : points) point = project(space, point);
    object.points = keep(builder, points);
}

static MapCell read_object_tile(TiledReader& reader, const TiledNode& node, const TiledTilesets& tilesets) {
    const uint32_t global_id = static_cast<uint32_t>(node.wide_whole("gid", 0, UINT32_MAX));
    return tiled_cell(reader.builder, tilesets, global_id, node) & ~cell_turn_120;
}

// An object takes what it does not say from its template, and then from its tile.
static MapObjectData read_object(TiledReader& reader, const TiledNode& node, const TiledSpace& space,
                                 const TiledTilesets* tilesets) {
    MapBuilder& builder = reader.builder;
    const TiledNode template_root = find_template(reader, node);
    const TiledNode base = template_root.child("object");
    const auto number = [&](const char* key, float absent) { return node.number(key, base.number(key, absent)); };

    MapObjectData object = {.id = node.whole("id", 0, INT_MAX, 0),
                            .name = keep(builder, node.text("name", base.text("name"))),
                            .type = keep(builder, (node.class_name().empty() ? base : node).class_name()),
                            .visible = node.flag("visible", base.flag("visible", true)),
                            .position = space.origin + project(space, {node.number("x", 0), node.number("y", 0)}),
                            .size = {number("width", 0), number("height", 0)},
                            .rotation = to_radians(number("rotation", 0)),
                            .opacity = clamp(number("opacity", 1), 0.0f, 1.0f)};
    if (tilesets && node.has("gid")) {
        object.tile = read_object_tile(reader, node, *tilesets);
    } else if (tilesets && base.has("gid")) {
        const TiledNode tileset = template_root.child("tileset");
        if (!tileset.has("source")) template_root.refuse("tileset", "must name a tileset's file");
        object.tile = read_object_tile(reader, base, read_tiled_tilesets(reader, {tileset}));
    }

    if (object.tile) {
        const MapTile& tile = builder.tiles[static_cast<size_t>(tile_of(object.tile))];
        object.pivot = reader.tilesets[static_cast<size_t>(tile.tileset - 1)]->object_pivot.value_or(space.tile_pivot);
        if (object.size.x == 0) object.size.x = static_cast<float>(tile.width);
        if (object.size.y == 0) object.size.y = static_cast<float>(tile.height);
        if (!*object.type) object.type = tile.type;
        object.properties = tile.properties;
    } else {
        read_shape(builder, shape_of(node) ? node : base, space, object);
    }
    object.properties = read_tiled_properties(builder, node, read_tiled_properties(builder, base, object.properties));
    return object;
}

Span<const MapObjectData> read_tiled_objects(TiledReader& reader, const TiledNode& group, const TiledSpace& space,
                                             const TiledTilesets* tilesets) {
    std::vector<MapObjectData> objects;
    for (const TiledNode& node : group.children("object", "objects")) {
        objects.push_back(read_object(reader, node, space, tilesets));
    }
    return keep(reader.builder, objects);
}

}  // namespace rondo
