// Tiled's custom properties.
#include "cook/importers/map/tiled.h"

namespace rondo {

static constexpr int64_t exact_in_double = int64_t{1} << 53;
// Each is found by a search, so their number has to be bounded.
static constexpr size_t max_class_members = 4096;

static Span<const MapProperty> read_properties(MapBuilder& builder, const TiledNode& owner,
                                               Span<const MapProperty> inherited, int depth);

static Span<const MapProperty> keep_sorted(MapBuilder& builder, const std::vector<MapProperty>& properties) {
    std::map<std::string_view, const MapProperty*> last_of_each;
    for (const MapProperty& property : properties) last_of_each[property.name] = &property;
    std::vector<MapProperty> sorted;
    sorted.reserve(last_of_each.size());
    for (const auto& [name, property] : last_of_each) sorted.push_back(*property);
    return keep(builder, sorted);
}

// JSON gives no types for the members of a class, so their values have to tell.
static std::string_view guessed_type(const Json& value) {
    switch (value.type()) {
        case JsonType::Boolean: return "bool";
        case JsonType::Whole: return "int";
        case JsonType::Real: return "float";
        case JsonType::Array: return "list";
        case JsonType::Object: return "class";
        default: return "string";
    }
}

namespace {

/// Where a property's parts are.
struct PropertySource {
    TiledNode holder;
    const char* value_key = "value";
    std::string_view name = {};
    std::string_view type = {};
    std::string_view type_name = {};
};

}  // namespace

static PropertySource described_by(const TiledNode& node) {
    return {node, "value", node.text("name"), node.text("type"), node.text("propertytype")};
}

// For a JSON object whose keys are the names. `types`, if there is one, has the same keys.
static std::vector<PropertySource> members_of(const TiledNode& object, const TiledNode& types) {
    std::vector<PropertySource> sources;
    if (!object.json) return sources;
    if (object.json->members().size() > max_class_members)
        object.refuse(nullptr, "has over %zu members", max_class_members);
    for (const Json member : object.json->members()) {
        sources.push_back({object, member.key_text(), member.key(), types.text(member.key_text())});
    }
    return sources;
}

static MapProperty read_property(MapBuilder& builder, const PropertySource& source, int depth) {
    const TiledNode& holder = source.holder;
    const char* key = source.value_key;
    const TiledNode value = holder.child(key);
    const std::string_view type = !source.type.empty() ? source.type
                                  : value.json         ? guessed_type(*value.json)
                                                       : "string";
    if (depth == max_map_depth) holder.refuse(nullptr, "is nested more than %d deep", max_map_depth);

    MapProperty property = {.name = keep(builder, source.name), .type_name = keep(builder, source.type_name)};
    std::vector<MapProperty> members;
    if (type == "bool") {
        property.type = MapPropertyType::Boolean;
        property.whole = holder.flag(key, false);
    } else if (type == "int") {
        property.type = MapPropertyType::Whole;
        property.whole = holder.wide_whole(key, -exact_in_double, exact_in_double, 0);
    } else if (type == "float") {
        property.type = MapPropertyType::Number;
        property.number = holder.wide_number(key, 0);
    } else if (type == "object") {
        property.whole = holder.whole(key, 0, INT_MAX, 0);
        property.type = property.whole ? MapPropertyType::Object : MapPropertyType::Null;
    } else if (type == "color") {
        const std::optional<Color> color = holder.color(key);
        property.type = color ? MapPropertyType::Color : MapPropertyType::Null;
        property.color = color.value_or(property.color);
    } else if (type == "file") {
        property.type = MapPropertyType::File;
        property.text = keep_asset_name(builder, holder.file->path, holder.text(key));
    } else if (type == "list") {
        for (const TiledNode& item : holder.children("item", key)) {
            members.push_back(read_property(builder, described_by(item), depth + 1));
        }
        property.type = MapPropertyType::List;
        property.members = keep(builder, members);
    } else if (type == "class") {
        for (const PropertySource& member : members_of(value, {})) {
            members.push_back(read_property(builder, member, depth + 1));
        }
        property.type = MapPropertyType::Class;
        property.members =
            holder.json ? keep_sorted(builder, members) : read_properties(builder, holder, {}, depth + 1);
    } else if (type == "string") {
        // XML puts text of several lines inside the element.
        property.type = MapPropertyType::Text;
        property.text = keep(builder, holder.text(key, holder.content()));
    } else {
        warn(builder.import, "the property \"%s\" has the unknown type \"%s\", and is left unset", property.name,
             std::string(type).c_str());
    }
    return property;
}

static Span<const MapProperty> read_properties(MapBuilder& builder, const TiledNode& owner,
                                               Span<const MapProperty> inherited, int depth) {
    const TiledNode list = owner.child("properties");
    if (!list) return inherited;
    std::vector<PropertySource> sources;
    if (list.json && list.json->type() == JsonType::Object) {
        sources = members_of(list, owner.child("propertytypes"));  // Before Tiled 1.2.
    } else {
        for (const TiledNode& node : (owner.json ? owner : list).children("property", "properties")) {
            sources.push_back(described_by(node));
        }
    }
    std::vector<MapProperty> properties(inherited.begin(), inherited.end());
    for (const PropertySource& source : sources) properties.push_back(read_property(builder, source, depth));
    return keep_sorted(builder, properties);
}

Span<const MapProperty> read_tiled_properties(MapBuilder& builder, const TiledNode& owner,
                                              Span<const MapProperty> inherited) {
    return read_properties(builder, owner, inherited, 0);
}

Span<const MapProperty> read_old_tiled_properties(MapBuilder& builder, const TiledNode& values,
                                                  const TiledNode& types) {
    std::vector<MapProperty> properties;
    for (const PropertySource& source : members_of(values, types)) {
        properties.push_back(read_property(builder, source, 0));
    }
    return keep_sorted(builder, properties);
}

}  // namespace rondo
