// Reading the custom properties of a map.
#include "sim/maps/layers.h"

namespace rondo {

MapProperties wrap_properties(const MapData& map, Span<const MapProperty> properties, const Frame2D& to_world) {
    return {properties.count, properties.items, &map, {to_world.origin, to_world.x_axis, to_world.y_axis}};
}

/// One that is missing is like one that is unset.
static const MapProperty& pick(const MapProperties& properties, NameOrIndex which) {
    static constexpr MapProperty missing;
    if (!which.name)
        return which.index >= 0 && which.index < properties.count ? properties.first[which.index] : missing;
    const MapProperty* found = find_property({properties.first, properties.count}, which.name);
    return found ? *found : missing;
}

bool bool_property(const MapProperties& properties, NameOrIndex which, bool absent) {
    const MapProperty& property = pick(properties, which);
    return property.type == MapPropertyType::Boolean ? property.whole != 0 : absent;
}

int int_property(const MapProperties& properties, NameOrIndex which, int absent) {
    const MapProperty& property = pick(properties, which);
    const bool is_whole = property.type == MapPropertyType::Whole || property.type == MapPropertyType::Object;
    return is_whole ? static_cast<int>(clamp(property.whole, INT32_MIN, INT32_MAX)) : absent;
}

float float_property(const MapProperties& properties, NameOrIndex which, float absent) {
    const MapProperty& property = pick(properties, which);
    const bool is_number = property.type == MapPropertyType::Whole || property.type == MapPropertyType::Number;
    return is_number ? static_cast<float>(clamp(property.number, -3e38, 3e38)) : absent;
}

const char* text_property(const MapProperties& properties, NameOrIndex which, const char* absent) {
    const MapProperty& property = pick(properties, which);
    return property.type == MapPropertyType::Text || property.type == MapPropertyType::File ? property.text : absent;
}

Color color_property(const MapProperties& properties, NameOrIndex which, Color absent) {
    const MapProperty& property = pick(properties, which);
    return property.type == MapPropertyType::Color ? property.color : absent;
}

Vec2 point_property(const MapProperties& properties, NameOrIndex which, Vec2 absent) {
    const MapProperty& property = pick(properties, which);
    const auto& [origin, x_axis, y_axis] = properties.to_world;
    return property.type == MapPropertyType::Point ? Frame2D{origin, x_axis, y_axis} * property.point : absent;
}

TileId tile_property(const MapProperties& properties, NameOrIndex which, TileId absent) {
    const MapProperty& property = pick(properties, which);
    if (property.type != MapPropertyType::Tile) return absent;
    return to_tile_id(index_of(*properties.map), cell_of(static_cast<int>(property.whole)));
}

MapProperties nested_properties(const MapProperties& properties, NameOrIndex which) {
    const Span<const MapProperty> members = pick(properties, which).members;
    MapProperties nested = properties;
    nested.count = members.count;
    nested.first = members.items;
    return nested;
}

bool has_property(const MapProperties& properties, NameOrIndex which) {
    return pick(properties, which).type != MapPropertyType::Null;
}

const char* property_name(const MapProperties& properties, int index) { return pick(properties, index).name; }

}  // namespace rondo
