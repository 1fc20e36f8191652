#include "cook/importers/map/map.h"

#include <algorithm>
#include <set>

#include "cook/importers/map/ldtk.h"
#include "cook/importers/map/tiled.h"

namespace rondo {

static bool is_tmx(std::string_view text) {
    while (text.starts_with("<?") || text.starts_with("<!")) {
        const size_t end = text.find(text.starts_with("<!--") ? "-->" : ">");
        const size_t next = text.find('<', end);
        if (next == text.npos) return false;
        text.remove_prefix(next);
    }
    return text.starts_with("<map") && text.find_first_of(" \t\r\n") == 4;
}

enum class MapEditor { Unknown, Tiled, Ldtk };

// Goes by the keys of the outermost object, without parsing, and stops as soon as they tell. Both editors write
// telling keys before the bulk of a file.
static MapEditor editor_of_json(std::string_view text) {
    if (!text.starts_with('{')) return MapEditor::Unknown;
    std::set<std::string_view> keys;
    const auto has = [&](std::string_view key) { return keys.contains(key); };
    std::string_view last_string;
    ptrdiff_t depth = 0;
    for (size_t i = 0; i < text.size(); ++i) {
        if (text[i] == '"') {
            const size_t start = ++i;
            while (i < text.size() && text[i] != '"') i += text[i] == '\\' ? 2 : 1;
            last_string = text.substr(start, i - start);
        } else if (text[i] == '{' || text[i] == '[') {
            ++depth;
        } else if (text[i] == '}' || text[i] == ']') {
            --depth;
        } else if (text[i] == ':' && depth == 1) {
            keys.insert(last_string);
            if (has("jsonVersion") && (has("__header__") || has("defs") || has("nextUid"))) return MapEditor::Ldtk;
            if (has("compressionlevel") && has("infinite")) return MapEditor::Tiled;
            if (has("layers") && has("tilewidth") && (has("tilesets") || has("orientation"))) return MapEditor::Tiled;
        }
    }
    return depth > 0 && has("height") && has("layers") ? MapEditor::Tiled : MapEditor::Unknown;
}

bool is_map(Bytes source) {
    const std::string_view text = from_first_mark(source);
    return is_tmx(text) || editor_of_json(text) != MapEditor::Unknown;
}

static int64_t count_tiles(const MapLayer& layer) {
    int64_t count = layer.loose_tiles.count;
    for (const MapChunk& chunk : layer.tiles) {
        for (int i = 0; i < map_chunk_cells; ++i) count += chunk_cell(chunk, i) != 0;
    }
    return count;
}

static void add_facts(std::vector<Fact>& facts, const MapData& map, MapEditor editor) {
    static constexpr const char* orientations[] = {"orthogonal", "isometric", "staggered", "hexagonal", "oblique"};
    const auto add_count = [&](const char* key, int64_t count) { facts.push_back({key, count}); };
    const MapLevel& first = map.levels[0];
    facts.push_back({"format", std::string(editor == MapEditor::Ldtk ? "LDtk" : "Tiled")});
    facts.push_back({"orientation", std::string(orientations[static_cast<int>(first.grid.orientation)])});
    facts.push_back({"infinite", first.infinite});
    if (map.levels.count == 1 && !first.infinite) {
        add_count("width", first.columns);
        add_count("height", first.rows);
    }
    add_count("tile_width", static_cast<int64_t>(first.grid.cell_size.x));
    add_count("tile_height", static_cast<int64_t>(first.grid.cell_size.y));

    int64_t tile_layers = 0;
    int64_t tiles = 0;
    int64_t objects = 0;
    std::set<std::string> layer_names;
    for (const MapLevel& level : map.levels) {
        for (const MapLayer& layer : level.layers) {
            tile_layers += layer.kind == MapLayerKind::Tiles;
            tiles += count_tiles(layer);
            objects += layer.objects.count;
            layer_names.insert(layer.name);
        }
    }
    add_count("levels", map.levels.count);
    add_count("tilesets", map.tilesets.count - 1);
    add_count("tile_layers", tile_layers);
    add_count("tiles", tiles);
    add_count("objects", objects);
    facts.push_back({"layer_names", std::vector<std::string>(layer_names.begin(), layer_names.end())});
}

Buffer cook_map(Import& import, Bytes source) {
    MapEditor editor = editor_of_json(from_first_mark(source));
    if (editor == MapEditor::Unknown && lower_case(import.path).ends_with(".ldtk")) editor = MapEditor::Ldtk;

    MapBuilder builder = {import};
    const std::vector<MapLevel> levels =
        editor == MapEditor::Ldtk ? read_ldtk_project(builder, source) : std::vector{read_tiled_map(builder, source)};
    const MapData map = {span_of(builder.tilesets), span_of(builder.tiles), span_of(levels)};
    if (import.inspecting) add_facts(import.facts, map, editor);

    const Bytes file = write_map_file(builder.arena, map);
    if (file.size == 0) {
        refuse("it cooks to more than %zu MB, or its offsets or parallax factors multiply to infinity; split the map",
               max_map_size / megabyte);
    }
    return copy_of(file);
}

}  // namespace rondo
