// A Tiled map's grid and layers.
#include "cook/importers/map/tiled.h"
#include "formats/image_data.h"

namespace rondo {

namespace {

struct LayerReader {
    TiledReader& reader;
    const MapLevel& level;
    TiledSpace space;
    TiledTilesets tilesets;
    std::vector<MapLayer> layers = {};
};

}  // namespace

// A staggered grid is a hexagonal one whose hexagons have sides of no length. Tiled keeps their corners on whole
// pixels.
static void read_stagger(const TiledNode& map, MapGrid& grid) {
    const bool columns = map.choice("staggeraxis", {"y", "x"}) == 1;
    const bool even = map.choice("staggerindex", {"odd", "even"}) == 1;
    const bool hexagonal = grid.orientation == MapOrientation::Hexagonal;
    grid.hexagon_side = hexagonal ? static_cast<float>(map.whole("hexsidelength", 0, max_image_side, 0)) : 0;
    grid.stagger = columns ? (even ? MapStagger::EvenColumns : MapStagger::OddColumns)
                           : (even ? MapStagger::EvenRows : MapStagger::OddRows);
    const auto step = [&](float length, bool interlocks) {
        const float even_length = 2 * round_down(length / 2);
        return max(interlocks ? round_down((even_length + grid.hexagon_side) / 2) : even_length, 1.0f);
    };
    grid.column_step.x = step(grid.cell_size.x, columns);
    grid.row_step.y = step(grid.cell_size.y, !columns);
    grid.origin.y = step(grid.cell_size.y, false) - grid.cell_size.y;
}

static MapGrid read_grid(const TiledNode& map, int rows) {
    const Vec2 cell = to_pixels(map.whole("tilewidth", 1, max_image_side), map.whole("tileheight", 1, max_image_side));
    MapGrid grid = orthogonal_grid(cell);
    grid.order = static_cast<MapOrder>(map.choice("renderorder", {"right-down", "right-up", "left-down", "left-up"}));
    grid.orientation = static_cast<MapOrientation>(
        map.choice("orientation", {"orthogonal", "isometric", "staggered", "hexagonal", "oblique"}));
    if (grid.orientation == MapOrientation::Isometric) {
        grid.origin.x = static_cast<float>(rows - 1) * cell.x / 2;
        grid.column_step = cell / 2;
        grid.row_step = Vec2{-cell.x, cell.y} / 2;
    } else if (grid.orientation == MapOrientation::Oblique) {
        grid.row_step.x = map.number("skewx", 0);
        grid.column_step.y = map.number("skewy", 0);
        grid.origin.x = grid.row_step.x;  // A tile stands on its cell's bottom left corner.
        if (cross(grid.column_step, grid.row_step) == 0) map.refuse("skewx", "and skewy flatten the grid to a line");
    } else if (grid.orientation != MapOrientation::Orthogonal) {
        read_stagger(map, grid);
    }
    return grid;
}

static TiledSpace object_space(const MapLevel& level) {
    const MapGrid& grid = level.grid;
    if (grid.orientation == MapOrientation::Isometric) return isometric_space(grid.cell_size, level.rows);
    if (grid.orientation != MapOrientation::Oblique) return {};
    return {.x_axis = grid.column_step / grid.cell_size.x, .y_axis = grid.row_step / grid.cell_size.y};
}

// The cells that reach furthest are at the corners, or, where every other line is moved, next to them.
static Vec2 size_in_pixels(const MapLevel& level) {
    Vec2 size;
    if (level.columns == 0 || level.rows == 0) return size;
    for (const int column : {0, max(level.columns - 2, 0), level.columns - 1}) {
        for (const int row : {0, max(level.rows - 2, 0), level.rows - 1}) {
            size = max(size, cell_corner(level.grid, column, row) + level.grid.cell_size);
        }
    }
    return size;
}

// A block is a whole layer, or one chunk of an infinite one.
static void read_block(LayerReader& map, const TiledNode& data, const TiledNode& block, const TiledNode& bounds,
                       ChunkBuilder& cells) {
    constexpr int reach = max_cell_coordinate - max_map_side;
    const int left = bounds.whole("x", -reach, reach, 0);
    const int top = bounds.whole("y", -reach, reach, 0);
    const int columns = bounds.whole("width", 0, max_map_side, map.level.columns);
    const int rows = bounds.whole("height", 0, max_map_side, map.level.rows);
    count_cells_read(cells.builder, columns, rows);
    const std::vector<uint32_t> ids =
        decode_tiled_cells(data, block, static_cast<size_t>(columns) * static_cast<size_t>(rows));

    const MapCell mask = map.level.grid.orientation == MapOrientation::Hexagonal ? ~MapCell{0} : ~cell_turn_120;
    const uint32_t* id = ids.data();
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column < columns; ++column, ++id) {
            if (*id)
                set_cell(cells, left + column, top + row, tiled_cell(cells.builder, map.tilesets, *id, block) & mask);
        }
    }
}

static Span<const MapChunk> read_cells(LayerReader& map, const TiledNode& layer) {
    const TiledNode data = layer.json ? layer : layer.child("data");
    if (!data) return {};
    ChunkBuilder cells = {map.reader.builder};
    const std::vector<TiledNode> chunks = data.children("chunk", "chunks");
    for (const TiledNode& chunk : chunks) read_block(map, data, chunk, chunk, cells);
    const bool has_own_cells =
        data.has("data") || data.child("tile") || data.content().find_first_not_of(" \t\r\n") != std::string_view::npos;
    if (chunks.empty() && (has_own_cells || !map.level.infinite)) read_block(map, data, data, layer, cells);
    return finish_chunks(cells);
}

static MapPicture read_picture(MapBuilder& builder, const TiledNode& layer) {
    const MapImage picture = read_tiled_image(builder, layer);
    const Vec2 size = to_pixels(picture.width, picture.height);
    return {picture.image, {}, size, size, layer.flag("repeatx", false), layer.flag("repeaty", false)};
}

static MapBlend read_blend(Import& import, const TiledNode& layer) {
    const std::string mode(layer.text("mode", "normal"));
    if (mode == "add") return MapBlend::Add;
    if (mode == "multiply") return MapBlend::Multiply;
    if (mode == "screen") return MapBlend::Screen;
    if (mode != "normal") warn(import, "the blend mode \"%s\" is drawn as normal", mode.c_str());
    return MapBlend::Normal;
}

static Color multiply(Color a, Color b) {
    const auto product = [](int x, int y) { return static_cast<uint8_t>((x * y + 127) / 255); };
    return {product(a.r, b.r), product(a.g, b.g), product(a.b, b.b), product(a.a, b.a)};
}

static MapLayer read_common_fields(LayerReader& map, const TiledNode& node, int parent) {
    MapBuilder& builder = map.reader.builder;
    const MapLayer group = parent < 0 ? MapLayer() : map.layers[static_cast<size_t>(parent)];
    const bool visible = node.flag("visible", true);
    return {.name = keep(builder, node.text("name")),
            .type = keep(builder, node.text("class")),
            .parent = parent,
            .hidden = !visible,
            .blend = read_blend(builder.import, node),
            .properties = read_tiled_properties(builder, node),
            .visible = group.visible && visible,
            .offset = group.offset + Vec2{node.number("offsetx", 0), node.number("offsety", 0)},
            .parallax = group.parallax * Vec2{node.number("parallaxx", 1), node.number("parallaxy", 1)},
            .tint = multiply(group.tint, node.color("tintcolor").value_or(Color())),
            .opacity = group.opacity * clamp(node.number("opacity", 1), 0.0f, 1.0f),
            .grid = map.level.grid};
}

static std::optional<MapLayerKind> layer_kind(const TiledNode& node) {
    const std::string_view kind = node.kind();
    if (kind == "layer" || kind == "tilelayer") return MapLayerKind::Tiles;
    if (kind == "objectgroup") return MapLayerKind::Objects;
    if (kind == "imagelayer") return MapLayerKind::Picture;
    if (kind == "group") return MapLayerKind::Group;
    if (node.json) node.refuse("type", "must be tilelayer, objectgroup, imagelayer or group");
    return {};  // Layers are not the only elements.
}

static void read_layers(LayerReader& map, const TiledNode& owner, int parent, int depth) {
    if (depth > max_map_depth) owner.refuse(nullptr, "is nested more than %d deep", max_map_depth);
    for (const TiledNode& node : owner.children(nullptr, "layers")) {
        const std::optional<MapLayerKind> kind = layer_kind(node);
        if (!kind) continue;
        MapLayer layer = read_common_fields(map, node, parent);
        layer.kind = *kind;
        if (kind == MapLayerKind::Tiles) {
            layer.tile_anchor = {0, 1};
            layer.tiles = read_cells(map, node);
        } else if (kind == MapLayerKind::Objects) {
            layer.objects = read_tiled_objects(map.reader, node, map.space, &map.tilesets);
            layer.sort_by_y = node.choice("draworder", {"topdown", "index"}) == 0;
        } else if (kind == MapLayerKind::Picture) {
            layer.picture = read_picture(map.reader.builder, node);
            layer.offset += {node.number("x", 0), node.number("y", 0)};  // Before Tiled 0.15.
        }
        map.layers.push_back(layer);
        if (kind == MapLayerKind::Group) read_layers(map, node, static_cast<int>(map.layers.size()) - 1, depth + 1);
    }
}

MapLevel read_tiled_map(MapBuilder& builder, Bytes source) {
    TiledFile file = {builder.import.path, "", source};
    const TiledNode root = parse_tiled_file(file, "map");
    MapLevel level = {.type = keep(builder, root.text("class")),
                      .infinite = root.flag("infinite", false),
                      .columns = root.whole("width", 0, max_map_side),
                      .rows = root.whole("height", 0, max_map_side),
                      .background = root.color("backgroundcolor").value_or(Color{0, 0, 0, 0}),
                      .parallax_origin = {root.number("parallaxoriginx", 0), root.number("parallaxoriginy", 0)},
                      .properties = read_tiled_properties(builder, root)};
    level.grid = read_grid(root, level.rows);
    level.size = size_in_pixels(level);

    TiledReader reader = {builder};
    LayerReader map = {reader, level, object_space(level),
                       read_tiled_tilesets(reader, root.children("tileset", "tilesets"))};
    read_layers(map, root, -1, 0);
    level.layers = keep(builder, map.layers);
    return level;
}

}  // namespace rondo
