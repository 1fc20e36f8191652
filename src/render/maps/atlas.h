// A map's tiles, copied into one texture. Each has room of its own at every mip level, so that no filter reaches a
// neighbour, and a chunk is one draw however many tilesets it mixes.
#pragma once

#include "gpu/gpu.h"
#include "sim/maps/index.h"

namespace rondo {

struct TileAtlas {
    const MapData* map = nullptr;
    gpu::Texture pixels = {};

    /// A texel for each tile, which says where the frame that it now shows is. Animating rewrites that and no chunk.
    gpu::Texture table = {};
    Span<Vec4> places;  ///< By tile: x, y, width and height in `pixels`. The height is negative for the nearest filter.
    Span<Vec4> shown;   ///< What `table` holds.
    Span<int> animated;

    Span<Vec4> means;  ///< By tile: its premultiplied colour from afar.
};

/// Whether all of its images may be read in this frame.
bool have_tiles_arrived(const MapData& map);

/// Its lists are kept in `arena`.
TileAtlas make_tile_atlas(gpu::Device& device, const MapIndex& index, Arena& arena, Arena& work);
void destroy_tile_atlas(gpu::Device& device, TileAtlas& atlas);

void animate_tiles(gpu::Device& device, TileAtlas& atlas, int64_t milliseconds);

}  // namespace rondo
