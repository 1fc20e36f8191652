// Importing maps in tests.
#pragma once

#include <gmock/gmock.h>

#include "cook/import.h"
#include "formats/map_data.h"
#include "support/files.h"

namespace rondo {

inline void PrintTo(Vec2 vector, std::ostream* out) { *out << vector.x << ", " << vector.y; }

}  // namespace rondo

namespace rondo::test {

struct MapImport : testing::Test {
    TemporaryFolder folder;
    TemporaryArena arena;
    Import import;
    Buffer cooked;

    void save(const std::string& name, std::string_view content) const {
        write_all(folder.path / "assets" / name, content);
    }

    /// Reads the result back within the memory that a loader has. Throws if the source is refused.
    MapData cook(std::string_view content, const std::string& name = "maps/level.tmx");

    /// The cause, or nothing if it cooks.
    std::string refusal(std::string_view content, const std::string& name = "maps/level.tmx");

    /// Expects every truncation to be refused, and random damage to be refused or to read back.
    void damage(const std::string& content, const std::string& name);
};

inline Image image_named(const char* name) { return {detail::hash_name(name)}; }

/// Throws if there is none.
const MapProperty& property(Span<const MapProperty> properties, const char* name);

inline const MapTile& tile_in(const MapData& map, MapCell cell) { return map.tiles[tile_of(cell)]; }

}  // namespace rondo::test
