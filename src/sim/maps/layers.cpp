#include "sim/maps/layers.h"

#include <rondo/log.h>
#include <rondo/world_camera.h>
#include <string.h>

#include "assets/assets.h"
#include "formats/suggestion.h"
#include "sim/entities/describe.h"
#include "sim/maps/changes.h"
#include "sim/mistakes.h"
#include "sim/world.h"

namespace rondo {

RONDO_DESCRIBE_COMPONENT(EntityMap, map, level, layer, layer_step, color, background)

static bool is_new_mistake(TileMap map, uint64_t what) {
    static Mistakes mistakes;
    return is_new_mistake(mistakes, join_keys(map.id, what));
}

static const char* path_of(TileMap map) {
    const char* path = asset_path(map.id, CookedKind::Map);
    return path ? path : "a map";
}

const EntityMap& require_map(const World& world, Entity entity, const char* function) {
    if (const EntityMap* component = get_component<EntityMap>(world, entity)) return *component;
    living_slot(world.entities, entity, function);
    panic("%s was given an entity with no EntityMap; give it the one from spawn_map", function);
}

PlacedMap place_map(const World& world, Entity entity, const char* function) {
    const EntityMap& component = require_map(world, entity, function);
    PlacedMap map = {&world, entity, component, map_index(component.map)};
    if (!map.index) return map;
    const Span<const MapLevel> levels = map.index->data->levels;
    if (component.level >= 0 && component.level < levels.count) {
        map.level = &levels[component.level];
    } else if (is_new_mistake(component.map, pair_key(1, component.level))) {
        log_warning("%s has no level %d; its levels go from 0 to %d", path_of(component.map), component.level,
                    levels.count - 1);
    }
    return map;
}

PlacedLayer find_layer(const PlacedMap& map, NameOrIndex which) {
    int index = which.name ? 0 : which.index;
    while (which.name && index < layer_count(map) && strcmp(map.level->layers[index].name, which.name) != 0) ++index;
    if (index < 0 || index >= layer_count(map)) return {map};
    const uint64_t owner = pair_key(map.entity.index, static_cast<int>(map.entity.generation));
    return {map, &map.level->layers[index], index, join_keys(map.index->layer_keys[map.component.level][index], owner)};
}

PlacedLayer require_layer(const PlacedMap& map, NameOrIndex which) {
    const PlacedLayer layer = find_layer(map, which);
    const TileMap file = map.component.map;
    if (layer.data || !map.level) return layer;
    if (!is_new_mistake(file, which.name ? detail::hash_name(which.name) : pair_key(0, which.index))) return layer;
    if (!which.name) {
        log_warning("%s has no layer %d; it has %d, counted from 0", path_of(file), which.index, layer_count(map));
        return layer;
    }
    Suggestion suggestion = {which.name};
    for (const MapLayer& other : map.level->layers) consider(suggestion, other.name);
    if (suggestion.best) {
        log_warning(R"(%s has no layer "%s"; did you mean "%s"?)", path_of(file), which.name, suggestion.best);
    } else {
        log_warning(R"(%s has no layer "%s"; rondo inspect lists its layers)", path_of(file), which.name);
    }
    return layer;
}

void warn_of_unknown_tile(const PlacedMap& map, TileId tile) {
    if (!is_new_mistake(map.component.map, pair_key(static_cast<int>(tile.tileset), tile.id))) return;
    const char* path = path_of(map.component.map);
    for (int i = 1; i < map.index->tileset_keys.count; ++i) {
        if (map.index->tileset_keys[i] != tile.tileset) continue;
        return log_warning(R"(%s has no tile %d in its tileset "%s", so set_tile leaves a blank)", path, tile.id,
                           map.index->data->tilesets[i].name);
    }
    log_warning("%s lacks the tileset of tile %d, so set_tile leaves a blank; check its name", path, tile.id);
}

LayerLooks looks_of(const PlacedLayer& layer) {
    constexpr int64_t unset = INT64_MIN;
    const EntityMap& component = layer.map.component;
    LayerLooks looks = {.color = tinted(tinted({1, 1, 1, layer.data->opacity}, layer.data->tint), component.color)};
    int64_t draw_layer = unset;
    int64_t sorts = unset;
    // From the layer out through its groups. The nearest that says a thing decides it.
    for (PlacedLayer at = layer; at.data; at = find_layer(layer.map, at.data->parent)) {
        const auto setting = [&](LayerPart part, int64_t absent) {
            return map_setting(*layer.map.world, key_of(at, part), absent);
        };
        const MapProperty* sort_property = find_property(at.data->properties, "sort_by_y");
        looks.visible &= setting(LayerPart::Visible, !at.data->hidden) != 0;
        looks.color = tinted(looks.color, rgba(static_cast<uint32_t>(setting(LayerPart::Color, 0xffffffff))));
        if (sorts == unset) sorts = setting(LayerPart::SortsByY, sort_property ? sort_property->whole : unset);
        if (draw_layer == unset) draw_layer = setting(LayerPart::DrawLayer, unset);
    }
    if (draw_layer == unset) draw_layer = component.layer + int64_t{component.layer_step} * layer.index;
    looks.draw_layer = static_cast<int>(clamp(draw_layer, INT32_MIN, INT32_MAX));
    looks.sorts_by_y = sorts > 0;
    return looks;
}

static Frame2D level_frame(const PlacedMap& map) {
    return level_frame(world_matrix(*map.world, map.entity), pixels_per_unit(*map.world));
}

Frame2D layer_frame(const PlacedLayer& layer) { return level_frame(layer.map) * Frame2D{layer.data->offset}; }

Entity spawn_map(World& world, const EntityMap& map, Vec2 position) {
    const Entity entity = spawn(world, {.position = {position.x, position.y, 0}});
    add_component(world, entity, map);
    return entity;
}

Bounds map_bounds(const World& world, Entity map) {
    const PlacedMap placed = place_map(world, map);
    const FarBox pixels = placed.level ? placed.index->extents[placed.component.level] : FarBox{{}, {}};
    const FarBox box = transform_box(level_frame(placed), pixels, apply);
    const Vec2 low = box.low - FarPoint{};
    const Vec2 high = box.high - FarPoint{};
    return {{low.x, low.y, 0}, {high.x, high.y, 0}};
}

int map_layer_count(const World& world, Entity map) { return layer_count(place_map(world, map)); }

MapLayerInfo map_layer(const World& world, Entity map, NameOrIndex layer) {
    const PlacedLayer placed = find_layer(place_map(world, map), layer);
    if (!placed.data) return {};
    const LayerLooks looks = looks_of(placed);
    const Frame2D frame = layer_frame(placed);
    return {.index = placed.index,
            .name = placed.data->name,
            .type = placed.data->type,
            .group = placed.data->parent,
            .draw_layer = looks.draw_layer,
            .visible = looks.visible,
            .cell_size = placed.data->grid.cell_size * Vec2{length(frame.x_axis), length(frame.y_axis)},
            .properties = wrap_properties(*placed.map.index->data, placed.data->properties, frame)};
}

static void set_layer_part(World& world, Entity map, NameOrIndex which, LayerPart part, int64_t value,
                           const char* function = __builtin_FUNCTION()) {
    const PlacedLayer layer = require_layer(place_map(world, map, function), which);
    if (layer.data) set_map_setting(world, map, key_of(layer, part), value);
}

void set_map_layer_visible(World& world, Entity map, NameOrIndex layer, bool visible) {
    set_layer_part(world, map, layer, LayerPart::Visible, visible);
}

void set_map_layer_color(World& world, Entity map, NameOrIndex layer, Color color) {
    set_layer_part(world, map, layer, LayerPart::Color,
                   int64_t{color.r} << 24 | color.g << 16 | color.b << 8 | color.a);
}

void set_map_draw_layer(World& world, Entity map, NameOrIndex layer, int draw_layer) {
    set_layer_part(world, map, layer, LayerPart::DrawLayer, draw_layer);
}

void sort_map_layer_by_y(World& world, Entity map, NameOrIndex layer, bool sorted) {
    set_layer_part(world, map, layer, LayerPart::SortsByY, sorted);
}

}  // namespace rondo
