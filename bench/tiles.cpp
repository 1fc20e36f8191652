// A frame of a map of 4,096 by 4,096 cells, against the same frame of one of 128 by 128. The large one repeats the
// small one, so both show the same pixels. tiles/with_rondo.cpp plays them.
#include <rondo/defer.h>

#include "base/hash.h"
#include "formats/image_data.h"
#include "formats/map_data.h"
#include "formats/pack.h"
#include "harness.h"

namespace rondo::bench {
namespace {

constexpr int small_side = 128;
constexpr int large_side = 4096;
constexpr int tile_count = 64;
constexpr int layer_count = 3;

/// The first layer is full, and each later one is sparser.
MapCell cell_in(int layer, int column, int row) {
    const int place[] = {layer, column % small_side, row % small_side};
    const uint64_t roll = hash_bytes(place, sizeof place);
    return roll % (1 + 3 * layer) ? 0 : cell_of(1 + static_cast<int>((roll >> 32) % tile_count), roll >> 61);
}

Span<const MapChunk> make_chunks(Arena& arena, int layer, int side) {
    const int across = side / map_chunk_side;
    const int period = small_side / map_chunk_side;
    const Span<MapChunk> chunks = push_array<MapChunk>(arena, across * across);
    for (int i = 0; i < chunks.count; ++i) {
        MapChunk& chunk = chunks[i] = {i % across, i / across};
        chunk.cells = chunks[chunk.row % period * across + chunk.column % period].cells;
        if (chunk.cells) continue;
        const Span<uint16_t> cells = push_array<uint16_t>(arena, map_chunk_cells);
        for (int j = 0; j < cells.count; ++j) {
            cells[j] = static_cast<uint16_t>(cell_in(layer, chunk.column * map_chunk_side + j % map_chunk_side,
                                                     chunk.row * map_chunk_side + j / map_chunk_side));
        }
        chunk.cells = reinterpret_cast<const uint8_t*>(cells.items);
    }
    return chunks;
}

Bytes make_map(Arena& arena, int side) {
    const MapTileset tilesets[] = {{}, {.name = "tiles", .first_tile = 1, .columns = tile_count, .rows = 1}};
    const MapFrame frames[] = {{1, 100}, {2, 100}};
    MapTile tiles[1 + tile_count];
    for (int id = 0; id < tile_count; ++id)
        tiles[1 + id] = {{detail::hash_name("tiles.png")}, 16 * id, 0, 16, 16, 1, id};
    tiles[1].frames = frames;
    const MapGrid grid = {.cell_size = {16, 16}, .column_step = {16, 0}, .row_step = {0, 16}};
    MapLayer layers[layer_count];
    for (int i = 0; i < layer_count; ++i) layers[i] = {.grid = grid, .tiles = make_chunks(arena, i, side)};
    const MapLevel level = {.size = Vec2{16, 16} * side, .columns = side, .rows = side, .grid = grid, .layers = layers};
    return write_map_file(arena, {tilesets, tiles, {&level, 1}});
}

void write_maps(const fs::path& path) {
    Arena arena = reserve_arena(1024 * megabyte, "benchmark");
    RONDO_DEFER(release_arena(arena));
    const Span<Color> pixels = push_array<Color>(arena, tile_count * 256);
    for (int i = 0; i < pixels.count; ++i) pixels[i] = hsv(i % 1024 / 1024.0f, 1, 0.3f + i % 23 / 32.0f);
    const ImageData image = prepare_image(arena, &pixels[0].r, 16 * tile_count, 16, ImageFilter::Nearest);
    PackItem items[] = {{"tiles.png", write_image_file(arena, image)},
                        {"small.tmx", make_map(arena, small_side)},
                        {"large.tmx", make_map(arena, large_side)}};
    const Bytes pack = write_pack(arena, Span<PackItem>(items));
    write_all(path, {pack.data, pack.data + pack.size});
}

/// Returns the mean milliseconds of a frame. Only a run that writes a picture rasterises.
double play(const Bench& bench, const char* map, int frames, const fs::path& picture = {}) {
    Words command = {bench_program("tiles_with_rondo"), bench.folder / "tiles.pack", map, std::to_string(frames)};
    if (!picture.empty()) command.push_back(picture);
    const Words environment = {picture.empty() ? "GALLIUM_NOOP=1" : "GALLIUM_NOOP",
                               picture.empty() ? "GALLIUM_THREAD=0" : "GALLIUM_THREAD"};
    return std::stod(run(bench, command, environment));
}

void check_agreement(const Bench& bench) {
    const auto picture_of = [&](const char* map) {
        play(bench, map, 2, bench.folder / "picture");
        return read_all(bench.folder / "picture");
    };
    const std::string small = picture_of("small.tmx");
    size_t edges = 0;
    for (size_t i = 4; i < small.size(); i += 4) edges += small.compare(i, 4, small, i - 4, 4) != 0;
    if (edges <= small.size() / 8) give_up("the small map does not fill its picture");
    if (picture_of("large.tmx") != small) give_up("the two maps do not show the same picture");
}

}  // namespace

void measure_tiles(Bench& bench) {
    const char* const name = "tiles/large-vs-small";
    if (!wants(bench, name)) return;
    write_maps(bench.folder / "tiles.pack");
    check_agreement(bench);
    const std::vector<double> best =
        best_of(7, {[&] { return play(bench, "large.tmx", 2000); }, [&] { return play(bench, "small.tmx", 2000); }});
    report(bench, {name, best[0], best[1], "a map of 128 by 128", "ms/frame"});
}

}  // namespace rondo::bench
