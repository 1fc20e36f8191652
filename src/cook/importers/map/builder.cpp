#include "cook/importers/map/builder.h"

#include <algorithm>
#include <charconv>
#include <stdexcept>

#include "cook/importers/image.h"
#include "cook/importers/image/pixel_art.h"
#include "cook/importers/sprite.h"
#include "cook/importers/sprite/aseprite_file.h"
#include "cook/importers/table.h"

namespace rondo {

const void* keep_bytes(MapBuilder& builder, const void* bytes, size_t size) {
    if (builder.arena.used + size > max_map_size) {
        refuse("it cooks to more than %zu MB; split the map", max_map_size / megabyte);
    }
    uint8_t* copy = push_uninitialized(builder.arena, size, alignof(double));
    std::copy_n(static_cast<const uint8_t*>(bytes), size, copy);
    return copy;
}

const char* keep(MapBuilder& builder, std::string_view text) {
    if (text.empty()) return "";
    return static_cast<const char*>(keep_bytes(builder, std::string(text).c_str(), text.size() + 1));
}

const char* keep_asset_name(MapBuilder& builder, const std::string& from, std::string_view path) {
    return path.empty() ? "" : keep(builder, asset_name(referred_path(from, std::string(path))));
}

Buffer read_map_part(MapBuilder& builder, const char* what, const std::string& path) {
    std::optional<Buffer> content = read_dependency(builder.import, path);
    if (!content) refuse("its %s %s is missing; put the file back, or mend the path in the editor", what, path.c_str());
    return std::move(*content);
}

std::string_view from_first_mark(Bytes source) {
    std::string_view text = text_of(source);
    if (text.starts_with("\xef\xbb\xbf")) text.remove_prefix(3);
    return text.substr(std::min(text.find_first_not_of(" \t\r\n"), text.size()));
}

std::optional<Color> parse_map_color(std::string_view text) {
    if (text.starts_with('#')) text.remove_prefix(1);
    if (text.size() != 6 && text.size() != 8) return {};
    uint32_t hex = 0;
    if (std::from_chars(text.data(), text.data() + text.size(), hex, 16).ptr != text.data() + text.size()) return {};
    return text.size() == 6 ? rgb(hex) : rgba(hex << 8 | hex >> 24);
}

// Both editors take an Aseprite file as a picture.
static Bitmap decode_first_frame(Import& import, Bytes source) {
    if (!is_aseprite(source)) return decode_picture(source);
    Sheet unused = {import};
    aseprite::File file = aseprite::read_file(unused, source);
    file.frames.resize(1);
    return std::move(aseprite::draw_frames(file)[0]);
}

static Image cook_in(Import& import, Bitmap& bitmap, std::optional<Color> transparent) {
    if (transparent) std::replace(bitmap.pixels.begin(), bitmap.pixels.end(), *transparent, Color{0, 0, 0, 0});
    // Block compression would smear one tile into the next.
    if (import.settings.compression == CompressionChoice::Auto) import.settings.compression = CompressionChoice::None;
    return cook_texture(import, bitmap, {.filter = is_pixel_art(bitmap) ? ImageFilter::Nearest : ImageFilter::Linear});
}

static MapImage import_image(Import& import, const MapImageDesc& desc) {
    const char* path = desc.path.c_str();
    MapImage found = {{detail::hash_name(asset_name(desc.path).c_str())}, desc.width, desc.height};
    const bool embedded = !desc.embedded.empty();
    const std::optional<Buffer> file = embedded ? desc.embedded : read_dependency(import, desc.path);
    if (!file) {
        warn(import, "its picture %s is missing; copy it along with the map", path);
        return found;
    }
    const bool is_asset =
        !embedded && !desc.transparent && is_cooked_itself(import, desc.path) && is_image(view_of(*file));
    if (is_asset && found.width > 0 && found.height > 0) return found;

    Bitmap bitmap;
    try {
        bitmap = decode_first_frame(import, view_of(*file));
    } catch (const std::runtime_error& error) {
        warn(import, "its picture %s cannot be used: %s", path, error.what());
        return found;
    }
    if (!is_asset) found.image = cook_in(import, bitmap, desc.transparent);
    if (found.width == 0 || found.height == 0) found = {found.image, bitmap.width, bitmap.height};
    return found;
}

MapImage find_map_image(MapBuilder& builder, const MapImageDesc& desc) {
    if (!desc.embedded.empty()) return import_image(builder.import, desc);
    const Color clear = desc.transparent.value_or(Color{0, 0, 0, 0});
    std::string key = desc.path;
    for (const int part : {desc.width, desc.height, clear.r << 16 | clear.g << 8 | clear.b, int{clear.a}}) {
        key.append("\n").append(std::to_string(part));
    }
    const auto [entry, is_new] = builder.images.try_emplace(key);
    if (is_new) entry->second = import_image(builder.import, desc);
    return entry->second;
}

static void check_room_for_tiles(const MapBuilder& builder, int64_t count) {
    if (std::ssize(builder.tiles) - 1 + count <= max_map_tiles) return;
    refuse("its tilesets have more than %d tiles; use larger tiles or fewer tilesets", max_map_tiles);
}

int add_tile(MapBuilder& builder, const MapTile& tile) {
    check_room_for_tiles(builder, 1);
    builder.tiles.push_back(tile);
    return static_cast<int>(builder.tiles.size()) - 1;
}

int add_tileset(MapBuilder& builder, MapTileset tileset, const TileCut& cut) {
    check_room_for_tiles(builder, int64_t{cut.columns} * cut.rows);
    const int index = static_cast<int>(builder.tilesets.size());
    tileset.first_tile = static_cast<int>(builder.tiles.size());
    tileset.columns = cut.columns;
    tileset.rows = cut.rows;
    builder.tilesets.push_back(tileset);
    for (int id = 0; id < cut.columns * cut.rows; ++id) {
        add_tile(builder, {.image = cut.picture.image,
                           .x = cut.margin + id % cut.columns * (cut.tile_width + cut.spacing),
                           .y = cut.margin + id / cut.columns * (cut.tile_height + cut.spacing),
                           .width = cut.tile_width,
                           .height = cut.tile_height,
                           .tileset = index,
                           .id = id});
    }
    return index;
}

static void count_cells(int64_t& total, int64_t more) {
    total += more;
    if (total <= max_map_cells) return;
    refuse("its layers have more than %lld cells in all; split the map", static_cast<long long>(max_map_cells));
}

void count_cells_read(MapBuilder& builder, int columns, int rows) {
    count_cells(builder.cells_read, int64_t{columns} * rows);
}

void set_cell(ChunkBuilder& cells, int column, int row, MapCell cell) {
    if (cell == 0) return;
    const ChunkBuilder::Place place = {chunk_coordinate(row), chunk_coordinate(column)};
    if (!cells.last_cells || place != cells.last_place) {
        const auto [chunk, is_new] = cells.chunks.try_emplace(place);
        if (is_new) count_cells(cells.builder.cells_stored, map_chunk_cells);
        cells.last_place = place;
        cells.last_cells = chunk->second.data();
    }
    cells.last_cells[index_in_chunk(column, row)] = cell;
}

Span<const MapChunk> finish_chunks(const ChunkBuilder& cells) {
    std::vector<MapChunk> chunks;
    for (const auto& [place, wide_cells] : cells.chunks) {
        std::array<uint16_t, map_chunk_cells> narrow_cells;
        MapCell bits = 0;
        for (size_t i = 0; i < map_chunk_cells; ++i) {
            narrow_cells[i] = static_cast<uint16_t>(wide_cells[i]);
            bits |= wide_cells[i];
        }
        const bool wide = bits > UINT16_MAX;
        const void* kept = wide ? keep_bytes(cells.builder, wide_cells.data(), sizeof wide_cells)
                                : keep_bytes(cells.builder, narrow_cells.data(), sizeof narrow_cells);
        chunks.push_back({place.second, place.first, wide, static_cast<const uint8_t*>(kept)});
    }
    return keep(cells.builder, chunks);
}

}  // namespace rondo
