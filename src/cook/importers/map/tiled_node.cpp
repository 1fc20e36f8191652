#include "cook/importers/map/tiled_node.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <pugixml.hpp>

namespace rondo {

static std::string file_prefix(const TiledFile& file) { return file.name.empty() ? "" : file.name + ": "; }

static size_t line_at(const TiledFile& file, ptrdiff_t offset) {
    const std::string_view before = text_of(file.source).substr(0, static_cast<size_t>(offset));
    return static_cast<size_t>(std::count(before.begin(), before.end(), '\n')) + 1;
}

static TiledNode parse_xml(TiledFile& file) {
    file.xml = std::make_shared<pugi::xml_document>();
    const pugi::xml_parse_result result =
        file.xml->load_buffer(file.source.data, file.source.size, pugi::parse_default | pugi::parse_ws_pcdata_single);
    if (result) return {&file, file.xml->document_element().internal_object()};

    const std::string prefix = file_prefix(file);
    const size_t line = line_at(file, result.offset);
    if (text_of(file.source).find('>', static_cast<size_t>(result.offset) + 1) == std::string_view::npos) {
        refuse("%sits XML is cut short at line %zu; save it again", prefix.c_str(), line);
    }
    refuse("%sline %zu is not valid XML: %s", prefix.c_str(), line, lower_case(result.description()).c_str());
}

TiledNode parse_tiled_file(TiledFile& file, const char* kind) {
    const std::string_view text = from_first_mark(file.source);
    const bool is_utf16 = text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff");
    TiledNode root;
    if (text.starts_with('<') || is_utf16) {
        root = parse_xml(file);
    } else if (text.starts_with('{')) {
        file.json = parse_json(file.source, file.name);
        root = {&file, nullptr, Json(file.json)};
    } else {
        refuse("%sit is neither XML nor JSON; save it again from Tiled", file_prefix(file).c_str());
    }
    // Old JSON does not say what it is.
    if (!root.kind().empty() && root.kind() != kind) {
        refuse("%sit holds a \"%.40s\", not a Tiled %s", file_prefix(file).c_str(), std::string(root.kind()).c_str(),
               kind);
    }
    return root;
}

std::optional<double> parse_tiled_number(std::string_view text) {
    double value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc() || end != text.data() + text.size() || !std::isfinite(value)) return {};
    return value;
}

std::string_view TiledNode::kind() const { return json ? text("type") : pugi::xml_node(element).name(); }

std::string_view TiledNode::content() const { return pugi::xml_node(element).child_value(); }

TiledNode TiledNode::child(const char* key) const {
    if (json) return {file, nullptr, (*json)[key]};
    return {file, pugi::xml_node(element).child(key).internal_object()};
}

std::vector<TiledNode> TiledNode::children(const char* element_name, const char* array_key) const {
    std::vector<TiledNode> found;
    if (json) {
        for (const Json item : (*json)[array_key].items()) found.push_back({file, nullptr, item});
    }
    for (const pugi::xml_node inner : pugi::xml_node(element).children()) {
        if (inner.type() == pugi::node_element && (!element_name || std::string_view(element_name) == inner.name())) {
            found.push_back({file, inner.internal_object()});
        }
    }
    return found;
}

bool TiledNode::has(const char* key) const {
    return json ? static_cast<bool>((*json)[key]) : !pugi::xml_node(element).attribute(key).empty();
}

std::string_view TiledNode::text(const char* key, std::string_view absent) const {
    if (json) return (*json)[key].text_or(absent);
    return has(key) ? pugi::xml_node(element).attribute(key).value() : absent;
}

bool TiledNode::flag(const char* key, bool absent) const {
    if (!has(key)) return absent;
    if (json) return (*json)[key].boolean();
    return choice(key, {"0", "1", "false", "true"}) % 2 == 1;
}

double TiledNode::wide_number(const char* key, double absent) const {
    if (!has(key)) return absent;
    if (json) return (*json)[key].number();
    const std::optional<double> value = parse_tiled_number(text(key));
    if (!value) refuse(key, "must be a number, not \"%.40s\"", std::string(text(key)).c_str());
    return *value;
}

float TiledNode::number(const char* key, float absent) const {
    const double value = wide_number(key, absent);
    if (std::abs(value) > max_map_number) refuse(key, "must be within %d of zero", max_map_number);
    return static_cast<float>(value);
}

int64_t TiledNode::wide_whole(const char* key, int64_t least, int64_t most, std::optional<int64_t> absent) const {
    if (absent && !has(key)) return *absent;
    if (json) return (*json)[key].wide_whole(least, most);
    if (!has(key)) refuse(key, "is missing");
    const double value = wide_number(key, 0);
    if (value != std::floor(value)) refuse(key, "must be a whole number");
    if (value < static_cast<double>(least) || value > static_cast<double>(most)) {
        refuse(key, "must be from %lld to %lld, not %.40s", static_cast<long long>(least), static_cast<long long>(most),
               std::string(text(key)).c_str());
    }
    return static_cast<int64_t>(value);
}

std::optional<Color> TiledNode::color(const char* key) const {
    const std::optional<Color> value = parse_map_color(text(key));
    if (!value && !text(key).empty())
        refuse(key, "must be a colour such as #ff8800, not \"%.40s\"", std::string(text(key)).c_str());
    return value;
}

int TiledNode::choice(const char* key, std::initializer_list<std::string_view> names) const {
    const std::string_view name = text(key, *names.begin());
    const std::string_view* found = std::find(names.begin(), names.end(), name);
    if (found != names.end()) return static_cast<int>(found - names.begin());
    std::string known;
    for (const std::string_view other : names) known.append(known.empty() || other.empty() ? "" : ", ").append(other);
    refuse(key, "is \"%.40s\", but must be one of: %s", std::string(name).c_str(), known.c_str());
}

void TiledNode::refuse(const char* key, const char* format, ...) const {
    Error cause;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause.message, sizeof cause.message, format, arguments);
    va_end(arguments);
    if (json) (key ? (*json)[key] : *json).refuse("%s", cause.message);
    const pugi::xml_node node(element);
    rondo::refuse("%sline %zu: <%.40s> %s%s%s", file_prefix(*file).c_str(), line_at(*file, node.offset_debug()),
                  node.name(), key ? key : "", key ? " " : "", cause.message);
}

}  // namespace rondo
