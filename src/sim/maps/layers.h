// A map's level and layers as one entity has them.
#pragma once

#include "sim/maps/geometry.h"

namespace rondo {

/// It is good until the assets change.
struct PlacedMap {
    const World* world = nullptr;
    Entity entity = {};
    EntityMap component = {};
    const MapIndex* index = nullptr;
    const MapLevel* level = nullptr;  ///< Null if the map or its level is missing.
};

// An entity with no `EntityMap` stops the game, with a message that names `function`.
const EntityMap& require_map(const World& world, Entity entity, const char* function = __builtin_FUNCTION());
PlacedMap place_map(const World& world, Entity entity, const char* function = __builtin_FUNCTION());

inline int layer_count(const PlacedMap& map) { return map.level ? map.level->layers.count : 0; }

struct PlacedLayer {
    PlacedMap map = {};
    const MapLayer* data = nullptr;  ///< Null if there is no such layer.
    int index = -1;
    uint64_t key = 0;  ///< Of this layer of this entity, from which those of its changes are made.
};

PlacedLayer find_layer(const PlacedMap& map, NameOrIndex which);
/// The same, with a warning for one that is missing.
PlacedLayer require_layer(const PlacedMap& map, NameOrIndex which);

void warn_of_unknown_tile(const PlacedMap& map, TileId tile);

enum class LayerPart : uint64_t { Tiles, Values, Objects, Visible, Color, DrawLayer, SortsByY };

constexpr uint64_t key_of(const PlacedLayer& layer, LayerPart part) {
    return join_keys(layer.key, static_cast<uint64_t>(part));
}

/// With the effect of its groups, and of the game's changes.
struct LayerLooks {
    bool visible = true;
    bool sorts_by_y = false;
    int draw_layer = 0;
    Vec4 color = {1, 1, 1, 1};  ///< From 0 to 1, and not premultiplied.
};

LayerLooks looks_of(const PlacedLayer& layer);

constexpr Vec4 tinted(Vec4 color, Color tint) {
    return Vec4{color.x * tint.r, color.y * tint.g, color.z * tint.b, color.w * tint.a} / 255;
}

/// From the layer's pixels to the world, without parallax.
Frame2D layer_frame(const PlacedLayer& layer);

bool is_object_visible(const PlacedLayer& layer, const MapObjectData& object);

MapProperties wrap_properties(const MapData& map, Span<const MapProperty> properties, const Frame2D& to_world = {});

}  // namespace rondo
