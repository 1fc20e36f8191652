// Tiled's XML and JSON say the same things in nearly the same words. This lets one reader serve both.
#pragma once

#include <memory>

#include "cook/importers/map/builder.h"
#include "cook/json.h"

namespace pugi {
class xml_document;
struct xml_node_struct;
}  // namespace pugi

namespace rondo {

/// A map, a tileset or a template.
struct TiledFile {
    std::string path;  ///< From `assets/`.
    std::string name;  ///< Starts each refusal. Empty for the map itself, which the cooker names.
    Bytes source = {};
    std::shared_ptr<pugi::xml_document> xml = {};
    JsonDocument json = {};
};

/// An XML element with its attributes, or a JSON object with its members, or nothing.
struct TiledNode {
    const TiledFile* file = nullptr;
    pugi::xml_node_struct* element = nullptr;
    std::optional<Json> json = {};

    explicit operator bool() const { return element || (json && *json); }

    /// The element's name, or the object's `type`.
    std::string_view kind() const;
    /// The text inside an element.
    std::string_view content() const;

    TiledNode child(const char* key) const;
    /// The elements of that name (or all, for null), or the items of that array.
    std::vector<TiledNode> children(const char* element_name, const char* array_key) const;

    bool has(const char* key) const;
    std::string_view text(const char* key, std::string_view absent = "") const;
    bool flag(const char* key, bool absent) const;
    double wide_number(const char* key, double absent) const;
    float number(const char* key, float absent) const;
    /// Without `absent`, the key must be there.
    int64_t wide_whole(const char* key, int64_t least, int64_t most, std::optional<int64_t> absent = {}) const;
    int whole(const char* key, int least, int most, std::optional<int64_t> absent = {}) const {
        return static_cast<int>(wide_whole(key, least, most, absent));
    }
    /// None if it is absent or empty.
    std::optional<Color> color(const char* key) const;
    /// Which of `names` it is. The first, if it is absent.
    int choice(const char* key, std::initializer_list<std::string_view> names) const;
    /// A path from `assets/`.
    std::string path(const char* key) const { return referred_path(file->path, std::string(text(key))); }
    /// Tiled has called an item's class both `type` and `class`.
    std::string_view class_name() const { return text("class", text("type")); }

    /// Refuses with the place of `key`, or of the node if that is null, then a space and the rest.
    [[noreturn]] RONDO_PRINTF(3, 4) void refuse(const char* key, const char* format, ...) const;
};

/// Parses `file.source` in whichever syntax it has, and refuses unless it is of this kind, such as "tileset".
TiledNode parse_tiled_file(TiledFile& file, const char* kind);

/// The whole of `text` as a finite number, whatever the locale.
std::optional<double> parse_tiled_number(std::string_view text);

}  // namespace rondo
