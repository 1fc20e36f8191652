// A map's objects and levels, as a game sees them.
#include <rondo/world_camera.h>
#include <string.h>

#include "assets/assets.h"
#include "sim/maps/changes.h"
#include "sim/maps/layers.h"

namespace rondo {

/// By what lasts longest through edits. Old Tiled maps give their objects no ids.
static uint64_t object_key(const PlacedLayer& layer, const MapObjectData& object) {
    const int place = static_cast<int>(&object - layer.data->objects.items);
    const uint64_t own = *object.key ? detail::hash_name(object.key) : pair_key(object.id, object.id ? 0 : place);
    return join_keys(key_of(layer, LayerPart::Objects), own);
}

bool is_object_visible(const PlacedLayer& layer, const MapObjectData& object) {
    return map_setting(*layer.map.world, object_key(layer, object), object.visible) != 0;
}

void set_map_object_visible(World& world, Entity map, const MapObject& object, bool visible) {
    if (!object) return;
    const PlacedLayer layer = find_layer(place_map(world, map), object.layer);
    if (!layer.data || object.source < layer.data->objects.begin() || object.source >= layer.data->objects.end()) {
        panic("set_map_object_visible was given an object of another map or level; ask this map for it");
    }
    set_map_setting(world, map, object_key(layer, *object.source), visible);
}

static MapObject describe_object(const PlacedLayer& layer, const MapObjectData& object) {
    const MapIndex& index = *layer.map.index;
    const MapTile& tile = index.data->tiles[tile_of(object.tile)];
    const Frame2D to_world = layer_frame(layer);
    const Frame2D frame = to_world * object_frame(object);
    return {.id = object.id,
            .key = object.key,
            .name = object.name,
            .type = object.type,
            .layer = layer.index,
            .draw_layer = looks_of(layer).draw_layer,
            .shape = object.shape,
            .visible = is_object_visible(layer, object),
            .position = frame.origin,
            .center = frame * (object.size * (Vec2{0.5f, 0.5f} - object.pivot)),
            .size = object.size * Vec2{length(frame.x_axis), length(frame.y_axis)},
            .rotation = frame.x_axis.y == 0 && frame.x_axis.x > 0 ? 0 : angle_of(frame.x_axis),
            .tile = to_tile_id(index, object.tile),
            .image = tile.image,
            .region = {tile.x, tile.y, tile.width, tile.height},
            .text = object.text.text,
            .properties = wrap_properties(*index.data, object.properties, to_world),
            .source = &object};
}

static bool matches(const MapObjectData& object, const MapObjectFilter& filter) {
    const auto allows = [](const char* wanted, const char* text) { return !wanted || strcmp(wanted, text) == 0; };
    return allows(filter.type, object.type) && allows(filter.name, object.name) && allows(filter.key, object.key) &&
           (filter.id < 0 || filter.id == object.id);
}

/// Stops when `visit` returns false.
template <class Visit>
static void visit_objects(const PlacedMap& map, const MapObjectFilter& filter, Visit visit) {
    const bool has_one_layer = filter.layer.name || filter.layer.index >= 0;
    for (int i = 0; i < (has_one_layer ? 1 : layer_count(map)); ++i) {
        const PlacedLayer layer = require_layer(map, has_one_layer ? filter.layer : i);
        if (!layer.data) return;
        for (const MapObjectData& object : layer.data->objects) {
            if (matches(object, filter) && !visit(layer, object)) return;
        }
    }
}

Span<MapObject> map_objects(Scratch& scratch, const World& world, Entity map, const MapObjectFilter& filter) {
    const PlacedMap placed = place_map(world, map);
    int count = 0;
    visit_objects(placed, filter, [&](const PlacedLayer&, const MapObjectData&) { return ++count > 0; });
    const Span<MapObject> objects = push_array<MapObject>(scratch, count);
    int filled = 0;
    visit_objects(placed, filter, [&](const PlacedLayer& layer, const MapObjectData& object) {
        objects[filled++] = describe_object(layer, object);
        return filled < count;
    });
    return objects;
}

MapObject find_map_object(const World& world, Entity map, const MapObjectFilter& filter) {
    MapObject found;
    visit_objects(place_map(world, map), filter, [&](const PlacedLayer& layer, const MapObjectData& object) {
        found = describe_object(layer, object);
        return false;
    });
    return found;
}

Span<Vec2> map_object_points(Scratch& scratch, const MapObject& object) {
    if (!object) return {};
    const auto& [origin, x_axis, y_axis] = object.properties.to_world;
    const Frame2D frame = Frame2D{origin, x_axis, y_axis} * object_frame(*object.source);
    const Span<Vec2> points = push_array<Vec2>(scratch, object.source->points.count);
    for (int i = 0; i < points.count; ++i) points[i] = frame * object.source->points[i];
    return points;
}

MapLevelInfo map_level(const World& world, TileMap map, int level) {
    const MapIndex* index = map_index(map);
    if (!index || level < 0 || level >= index->data->levels.count) return {};
    const MapLevel& data = index->data->levels[level];
    const Frame2D frame = level_frame({}, pixels_per_unit(world)) * Frame2D{data.position};
    return {.name = data.name,
            .key = data.key,
            .type = data.type,
            .world = data.world,
            .position = frame.origin,
            .size = data.size / pixels_per_unit(world),
            .depth = data.depth,
            .columns = data.columns,
            .rows = data.rows,
            .background = data.background,
            .neighbours = data.neighbours,
            .properties = wrap_properties(*index->data, data.properties, frame)};
}

int find_map_level(TileMap map, const char* name) {
    const MapData* data = map && name ? map_data(map) : nullptr;
    for (int i = 0; data && i < data->levels.count; ++i) {
        const MapLevel& level = data->levels[i];
        if (strcmp(level.name, name) == 0 || (*level.key && strcmp(level.key, name) == 0)) return i;
    }
    return -1;
}

}  // namespace rondo
