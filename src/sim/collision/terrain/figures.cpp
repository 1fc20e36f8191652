// The shapes of a map's cells, tiles and objects, as polygons and polylines.
#include <algorithm>

#include "sim/collision/terrain/content.h"
#include "sim/maps/geometry.h"

namespace rondo {
namespace {

constexpr const char* one_way_mark = "one_way";
constexpr int corners_of_round_shape = 32;

/// A shape that was drawn by hand and stops this near its tile's border was meant to meet the next tile. In pixels.
constexpr float border_snap = 0.25f;

Span<Vec2> copy_points(Arena& arena, Span<const Vec2> points) {
    const Span<Vec2> copy = push_array<Vec2>(arena, points.count);
    std::copy(points.begin(), points.end(), copy.begin());
    return copy;
}

Span<Vec2> box_points(Arena& arena, Vec2 corner, Vec2 size) {
    const Vec2 points[] = {corner, corner + Vec2{size.x, 0}, corner + size, corner + Vec2{0, size.y}};
    return copy_points(arena, points);
}

/// A box whose corners are quarters of an ellipse.
Span<Vec2> round_points(Arena& arena, Vec2 corner, Vec2 size, Vec2 radii) {
    constexpr int steps = corners_of_round_shape / 4;
    const Span<Vec2> points = push_array<Vec2>(arena, 4 * (steps + 1));
    for (int i = 0; i <= steps; ++i) {
        Vec2 direction = i == steps ? Vec2{0, 1} : from_angle(static_cast<float>(i) * (pi / 2 / steps));
        Vec2 side = {1, 1};
        for (int quarter = 0; quarter < 4; ++quarter) {
            points[quarter * (steps + 1) + i] = corner + size / 2 + side * (size / 2 - radii) + direction * radii;
            direction = perpendicular(direction);
            side = perpendicular(side);
        }
    }
    return points;
}

/// From the object's position, before it is turned.
Span<Vec2> points_of(Arena& arena, const MapObjectData& object) {
    const Vec2 size = object.size;
    const Vec2 corner = -size * object.pivot;
    switch (object.shape) {
        case MapShape::Rectangle: return box_points(arena, corner, size);
        case MapShape::Ellipse: return round_points(arena, corner, size, size / 2);
        case MapShape::Capsule: return round_points(arena, corner, size, Vec2{1, 1} * (min(size.x, size.y) / 2));
        case MapShape::Polygon:
        case MapShape::Polyline: return copy_points(arena, object.points);
        default: return {};
    }
}

/// It has no points if they make no line. A polygon without area is the line that it looks like.
Figure make_figure(Span<Vec2> points, bool closed) {
    points.count = static_cast<int>(std::unique(points.begin(), points.end()) - points.begin());
    if (closed && points.count > 1 && points[0] == points[points.count - 1]) --points.count;
    if (points.count < 2) return {};
    Figure figure;
    double area = 0;
    for (int i = 0; i < points.count; ++i) {
        const Vec2 next = points[(i + 1) % points.count];
        area += double{points[i].x} * next.y - double{points[i].y} * next.x;
        grow(figure.bounds, {next.x, next.y, 0});
    }
    if (closed && area < 0) std::reverse(points.begin(), points.end());
    figure.points = points;
    figure.closed = closed && area != 0;
    return figure;
}

Figure figure_of(const MapObjectData& shape, Span<Vec2> points) {
    Figure figure = make_figure(points, shape.shape != MapShape::Polyline);
    figure.shape = &shape;
    figure.one_way = is_marked(shape.type, shape.properties, one_way_mark);
    return figure;
}

float snap_to_border(float value, int side) {
    const float border = value < static_cast<float>(side) / 2 ? 0 : static_cast<float>(side);
    return absolute(value - border) < border_snap ? border : value;
}

TileFigures make_tile(Arena& arena, const MapData& map, const MapTile& tile) {
    const Span<Figure> figures = push_array<Figure>(arena, tile.shapes.count);
    int count = 0;
    int edges = 0;
    for (const MapObjectData& shape : tile.shapes) {
        const Frame2D frame = object_frame(shape);
        const Span<Vec2> points = points_of(arena, shape);
        for (Vec2& point : points) {
            point = frame * point;
            point = {snap_to_border(point.x, tile.width), snap_to_border(point.y, tile.height)};
        }
        Figure figure = figure_of(shape, points);
        figure.first_edge = edges;
        edges += figure.points.count;
        if (figure.points.count > 0) figures[count++] = figure;
    }
    const MapTileset& tileset = map.tilesets[tile.tileset];
    return {{figures.items, count},
            is_marked(tile.type, tile.properties, one_way_mark) ||
                is_marked(tileset.type, tileset.properties, one_way_mark)};
}

Figure cell_figure(Arena& arena, const MapGrid& grid) {
    Span<Vec2> points;
    if (grid.stagger == MapStagger::None) {
        const Vec2 u = grid.column_step / 2;
        const Vec2 v = grid.row_step / 2;
        const Vec2 corners[] = {-u - v, u - v, u + v, v - u};
        points = copy_points(arena, corners);
    } else {
        const bool rows = grid.stagger == MapStagger::OddRows || grid.stagger == MapStagger::EvenRows;
        const float step = rows ? grid.row_step.y : grid.column_step.x;
        const float slope = max(step - grid.hexagon_side, 0.0f);
        const Vec2 across = rows ? Vec2{grid.column_step.x / 2, 0} : Vec2{0, grid.row_step.y / 2};
        const Vec2 axis = rows ? Vec2{0, 1} : Vec2{1, 0};
        const Vec2 tip = axis * ((step + slope) / 2);
        const Vec2 side = axis * ((step - slope) / 2);
        const Vec2 corners[] = {-tip, across - side, across + side, tip, side - across, -side - across};
        points = copy_points(arena, corners);
    }
    for (Vec2& point : points) point += cell_middle(grid);
    return make_figure(points, true);
}

void grow_by_figures(FarBox& box, const Frame2D& frame, Span<const Figure> figures) {
    for (const Figure& figure : figures) {
        const auto& [low, high] = figure.bounds;
        const FarBox placed = transform_box(frame, {{low.x, low.y}, {high.x, high.y}}, apply);
        grow(box, placed.low);
        grow(box, placed.high);
    }
}

/// `frame` places the unit square of the tile's picture.
Frame2D from_tile_pixels(const Frame2D& frame, const MapTile& tile) {
    return {frame.origin, frame.x_axis / static_cast<float>(max(tile.width, 1)),
            frame.y_axis / static_cast<float>(max(tile.height, 1))};
}

ObjectFigures make_object(Arena& arena, const MapData& map, const MapFigures& all, const MapObjectData& object) {
    const int tile = tile_of(object.tile);
    ObjectFigures made = {&object, all.tiles[tile].figures, object_frame(object),
                          all.tiles[tile].one_way || is_marked(object.type, object.properties, one_way_mark)};
    if (made.figures.count > 0) {
        made.frame = from_tile_pixels(object_tile_frame(map, object), map.tiles[tile]);
    } else if (const Figure figure = figure_of(object, points_of(arena, object)); figure.points.count > 0) {
        made.figures = {&(push<Figure>(arena) = figure), 1};
    }
    return made;
}

void add_objects(Arena& arena, Arena& work, const MapData& map, const MapFigures& all, const MapLayer& layer,
                 LayerFigures& figures) {
    const Span<ObjectFigures> objects = push_array<ObjectFigures>(work, layer.objects.count);
    const Span<BoxedItem> items = push_array<BoxedItem>(work, layer.objects.count);
    int count = 0;
    for (const MapObjectData& object : layer.objects) {
        objects[count] = make_object(arena, map, all, object);
        if (objects[count].figures.count == 0) continue;
        FarBox box;
        grow_by_figures(box, objects[count].frame, objects[count].figures);
        const Vec2 low = box.low - FarPoint{};
        const Vec2 high = box.high - FarPoint{};
        items[count] = {{{low.x, low.y, 0}, {high.x, high.y, 0}}, count};
        ++count;
    }
    figures.tree = build_hierarchy(arena, {items.items, count});
    const Span<ObjectFigures> sorted = push_array<ObjectFigures>(arena, count);
    for (int i = 0; i < count; ++i) sorted[i] = objects[items[i].index];
    figures.objects = sorted;
}

void add_cells(Arena& arena, const MapData& map, const MapFigures& all, const MapLayer& layer, LayerFigures& figures) {
    figures.cell = cell_figure(arena, layer.grid);
    grow_by_figures(figures.reach, {}, {&figures.cell, 1});
    for (int tile = 0; all.has_tile_shapes && tile < map.tiles.count; ++tile) {
        for (MapCell flags = 0; all.tiles[tile].figures.count > 0 && flags < cell_of(1); ++flags) {
            const Frame2D frame = from_tile_pixels(tile_frame(map, layer, cell_of(tile, flags)), map.tiles[tile]);
            grow_by_figures(figures.reach, frame, all.tiles[tile].figures);
        }
    }
}

const void* make_map(Arena& arena, Arena& work, const void* source) {
    const MapData& map = *static_cast<const MapData*>(source);
    MapFigures& all = push<MapFigures>(arena);
    const Span<TileFigures> tiles = push_array<TileFigures>(arena, map.tiles.count);
    for (int i = 1; i < tiles.count; ++i) {
        tiles[i] = make_tile(arena, map, map.tiles[i]);
        all.has_tile_shapes |= tiles[i].figures.count > 0;
    }
    all.tiles = tiles;
    const auto levels = push_array<Span<const LayerFigures>>(arena, map.levels.count);
    for (int level = 0; level < levels.count; ++level) {
        const Span<LayerFigures> layers = push_array<LayerFigures>(arena, map.levels[level].layers.count);
        for (int i = 0; i < layers.count; ++i) {
            const MapLayer& layer = map.levels[level].layers[i];
            layers[i].one_way = is_marked(layer.type, layer.properties, one_way_mark) ||
                                (layer.parent >= 0 && layers[layer.parent].one_way);
            if (layer.kind == MapLayerKind::Tiles) add_cells(arena, map, all, layer, layers[i]);
            if (layer.kind == MapLayerKind::Objects) add_objects(arena, work, map, all, layer, layers[i]);
        }
        levels[level] = layers;
    }
    all.layers = levels;
    return &all;
}

bool is_same_word(const char* a, const char* b) {
    const auto next_letter = [](const char*& text) {
        while (*text == '_' || *text == '-' || *text == ' ') ++text;
        const int letter = static_cast<unsigned char>(*text++);
        return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
    };
    while (true) {
        const int letter = next_letter(a);
        if (letter != next_letter(b)) return false;
        if (letter == 0) return true;
    }
}

}  // namespace

bool is_marked(const char* type, Span<const MapProperty> properties, const char* mark) {
    for (const MapProperty& property : properties) {
        if (property.type == MapPropertyType::Boolean && is_same_word(property.name, mark)) return property.whole != 0;
    }
    return is_same_word(type, mark);
}

const MapFigures& map_figures(const MapIndex& map) {
    return *static_cast<const MapFigures*>(find_content(join_keys(map.handle.id, 1), map.data, make_map));
}

}  // namespace rondo
