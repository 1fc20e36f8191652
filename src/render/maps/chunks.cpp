#include "render/maps/chunks.h"

namespace rondo {
namespace {

constexpr size_t budget_bytes = 32 * megabyte;
constexpr int budget_count = 2048;
constexpr int overview_texels = overview_side * overview_side;
/// No view that is not degenerate has more across it.
constexpr int most_across = 256;

size_t size_of(const CachedChunk& chunk) {
    return sizeof(TileInstance) * chunk.count + (chunk.overview ? sizeof(Color) * overview_texels : 0);
}

void release(ChunkCache& cache, gpu::Device& device, CachedChunk& chunk) {
    cache.bytes -= size_of(chunk);
    gpu::destroy_buffer(device, chunk.instances);
    gpu::destroy_texture(device, chunk.overview);
    chunk = {chunk.key};
}

/// The columns and rows of the squares of this size that a view overlaps.
CellBox squares_in(const LayerView& seen, Vec2 size) {
    const auto count = [](double position, float side, int middle) {
        return static_cast<int>(clamp(__builtin_floor(position / side), middle - most_across, middle + most_across));
    };
    const int column = static_cast<int>(clamp(seen.nearest.x / size.x, -1e9, 1e9));
    const int row = static_cast<int>(clamp(seen.nearest.y / size.y, -1e9, 1e9));
    return {count(seen.box.low.x, size.x, column), count(seen.box.low.y, size.y, row),
            count(seen.box.high.x, size.x, column) + 1, count(seen.box.high.y, size.y, row) + 1};
}

/// `cells_of` gives the cells that a square is made from, and `build` makes it. Both take its box.
template <class CellsOf, class Build>
Span<const ChunkDraw> find_squares(ChunkCache& cache, gpu::Device& device, const PlacedLayer& layer, uint64_t key,
                                   const LayerView& seen, Vec2 size, Arena& work, CellsOf cells_of, Build build) {
    const CellBox squares = squares_in(seen, size);
    if (is_empty(squares)) return {};
    const bool has_changes = all_patches(*layer.map.world).count > 0;
    ChunkDraw* draws = push_room<ChunkDraw>(work, (squares.right - squares.left) * (squares.bottom - squares.top));
    int count = 0;
    for (int row = squares.top; row < squares.bottom; ++row) {
        for (int column = squares.left; column < squares.right; ++column) {
            const FarPoint corner = {double{size.x} * column, double{size.y} * row};
            const FarBox box = {corner, corner + size};
            const uint64_t own_key = join_keys(key, pair_key(column, row));
            const uint64_t stamp = has_changes ? tile_stamp(layer, cells_of(box)) : 0;
            CachedChunk* chunk = find(cache.chunks, own_key);
            if (!chunk || chunk->stamp != stamp) {
                if (!chunk) chunk = &insert(cache.chunks, cache.memory, own_key, {own_key});
                release(cache, device, *chunk);
                const size_t mark = work.used;
                build(box, *chunk);
                resize_arena(work, mark);
                chunk->stamp = stamp;
                cache.bytes += size_of(*chunk);
            }
            chunk->last_frame = cache.frame;
            if (size_of(*chunk) > 0) draws[count++] = {*chunk, corner - seen.origin};
        }
    }
    return {draws, count};
}

void build_chunk(gpu::Device& device, const PlacedLayer& layer, const FarBox& box, CachedChunk& chunk, Arena& work) {
    const Span<const SortItem> tiles = gather_tiles(layer, box, work);
    TileInstance* instances = push_room<TileInstance>(work, tiles.count);
    int count = 0;
    for (const SortItem& item : tiles) {
        const MapLooseTile& tile = tile_of(item);
        count += make_instance(*layer.map.index->data, tile.cell, frame_from(layer, tile, box.low), tile.opacity, {},
                               box.high - box.low, instances[count]);
    }
    if (count == 0) return;
    chunk.instances = gpu::create_buffer(device, {"map chunk", gpu::BufferUse::Vertices, bytes_in(instances, count)});
    chunk.count = chunk.instances ? count : 0;
}

/// The colour of a cell that shows this tile. A diamond fills half of its picture, but all of its cell.
Vec4 color_of_cell(const TileAtlas& atlas, const MapGrid& grid, int index) {
    const MapTile& tile = atlas.map->tiles[index];
    const Vec4 mean = atlas.means[tile.frames.count > 0 ? tile.frames[0].tile : index];
    const bool fits = atlas.map->tilesets[tile.tileset].fit_to_cell;
    const float area = fits ? grid.cell_size.x * grid.cell_size.y : static_cast<float>(tile.width) * tile.height;
    return mean.w > 0 ? mean * min(area / absolute(cross(grid.column_step, grid.row_step)), 1 / mean.w) : Vec4{};
}

void build_overview(gpu::Device& device, const PlacedLayer& layer, CellBox cells, int level, Span<const Vec4> colors,
                    CachedChunk& chunk, Arena& work) {
    Span<Vec4> sums;
    const auto sum_at = [&](int column, int row) -> Vec4& {
        if (sums.count == 0) sums = push_array<Vec4>(work, overview_texels);
        return sums
            .items[(row >> level & (overview_side - 1)) * overview_side + (column >> level & (overview_side - 1))];
    };
    visit_tiles(layer, cells, [&](int column, int row, MapCell cell) {
        Vec4& sum = sum_at(column, row);
        sum = sum + colors.items[tile_of(cell)];
    });
    const float share = 1 / (static_cast<float>(1 << level) * static_cast<float>(1 << level));
    visit_loose_tiles(layer, cells, [&](const MapLooseTile& tile) {
        if (!contains(cells, tile.column, tile.row)) return;
        const Vec4 color = colors[tile_of(tile.cell)] * tile.opacity;
        Vec4& sum = sum_at(tile.column, tile.row);
        sum = sum * (1 - color.w * share) + color;
    });
    if (sums.count == 0) return;

    Color* pixels = push_room<Color>(work, overview_texels);
    for (int i = 0; i < overview_texels; ++i) {
        const auto [r, g, b, a] = sums[i] * (255 * share);
        pixels[i] = {detail::to_channel(r), detail::to_channel(g), detail::to_channel(b), detail::to_channel(a)};
    }
    chunk.overview = gpu::create_texture(device, {"map overview", overview_side, overview_side});
    if (!chunk.overview) return;
    gpu::write_texture(device, chunk.overview,
                       {0, 0, 0, overview_side, overview_side, bytes_in(pixels, overview_texels)});
}

}  // namespace

void begin_chunk_frame(ChunkCache& cache, gpu::Device& device, Arena& work) {
    const uint64_t last_frame = cache.frame++;
    // A view that needs more than the budget by itself must not cause a trim in every frame.
    if (cache.bytes <= max(budget_bytes, 2 * cache.kept_bytes) &&
        cache.chunks.count <= max(budget_count, 2 * cache.kept_count)) {
        return;
    }
    Span<CachedChunk> kept = {push_room<CachedChunk>(work, cache.chunks.count), 0};
    for (const auto& entry : cache.chunks.entries) {
        if (entry.value && entry.value->last_frame == last_frame) kept.items[kept.count++] = *entry.value;
        if (entry.value && entry.value->last_frame != last_frame) release(cache, device, *entry.value);
    }
    cache.chunks = {};
    resize_arena(cache.memory, 0);
    for (const CachedChunk& chunk : kept) insert(cache.chunks, cache.memory, chunk.key, chunk);
    cache.kept_bytes = cache.bytes;
    cache.kept_count = kept.count;
}

void forget_chunks(ChunkCache& cache, gpu::Device& device) {
    for (const auto& entry : cache.chunks.entries) {
        if (entry.value) release(cache, device, *entry.value);
    }
    resize_arena(cache.memory, 0);
    cache = {.memory = cache.memory, .chunks = {}};
}

Span<const ChunkDraw> find_chunks(ChunkCache& cache, gpu::Device& device, const PlacedLayer& layer,
                                  const LayerView& seen, Arena& work) {
    return find_squares(
        cache, device, layer, layer.key, seen, layer.data->grid.cell_size * map_chunk_side, work,
        [&](const FarBox& box) { return cells_reaching(*layer.map.index, *layer.data, box); },
        [&](const FarBox& box, CachedChunk& chunk) { build_chunk(device, layer, box, chunk, work); });
}

Span<const ChunkDraw> find_overviews(ChunkCache& cache, gpu::Device& device, const PlacedLayer& layer,
                                     const LayerView& seen, int level, const TileAtlas& atlas, Arena& work) {
    const auto cells_of = [&](const FarBox& box) {
        const auto to_cell = [&](double texel) {
            return static_cast<int>(clamp(texel * (1 << level), -max_cell_coordinate, max_cell_coordinate + 1));
        };
        return CellBox{to_cell(box.low.x), to_cell(box.low.y), to_cell(box.high.x), to_cell(box.high.y)};
    };
    const Span<Vec4> colors = {push_room<Vec4>(work, atlas.means.count), atlas.means.count};
    bool has_colors = false;
    const auto build = [&](const FarBox& box, CachedChunk& chunk) {
        for (int i = 0; i < colors.count && !has_colors; ++i) colors[i] = color_of_cell(atlas, layer.data->grid, i);
        has_colors = true;
        build_overview(device, layer, cells_of(box), level, colors, chunk, work);
    };
    return find_squares(cache, device, layer, join_keys(layer.key, pair_key(1, level)), seen,
                        {overview_side, overview_side}, work, cells_of, build);
}

}  // namespace rondo
