// The parts of tile layers that the GPU holds.
//
// A chunk is a rectangle of a layer's pixels, with every tile that reaches into it cut to its edges. So chunks never
// overlap, and tiles that do are in the right order whatever their size and layout. From afar, a layer is shown by
// overviews instead: pictures with a texel for each square of cells.
#pragma once

#include "render/id_table.h"
#include "render/maps/atlas.h"
#include "render/maps/instances.h"
#include "render/maps/layer_view.h"

namespace rondo {

inline constexpr int overview_side = 128;

/// A chunk or an overview. An empty one has neither a buffer nor a texture.
struct CachedChunk {
    uint64_t key = 0;
    uint64_t stamp = 0;
    uint64_t last_frame = 0;
    gpu::Buffer instances = {};
    int count = 0;
    gpu::Texture overview = {};
};

struct ChunkCache {
    Arena memory;
    IdTable<CachedChunk> chunks;
    uint64_t frame = 0;
    size_t bytes = 0;  ///< On the GPU.

    /// What the last trim left.
    size_t kept_bytes = 0;
    int kept_count = 0;
};

/// Over its budget, it lets go of all that the frame before did not draw.
void begin_chunk_frame(ChunkCache& cache, gpu::Device& device, Arena& work);
void forget_chunks(ChunkCache& cache, gpu::Device& device);

struct ChunkDraw {
    CachedChunk chunk;
    Vec2 offset = {};  ///< Of its top left, from the origin of the `LayerView`.
};

/// Those that are in view and not empty. It builds any that are new or have changed.
Span<const ChunkDraw> find_chunks(ChunkCache& cache, gpu::Device& device, const PlacedLayer& layer,
                                  const LayerView& seen, Arena& work);

/// The same for overviews whose texels are `1 << level` cells across. A unit of `seen` is one texel.
Span<const ChunkDraw> find_overviews(ChunkCache& cache, gpu::Device& device, const PlacedLayer& layer,
                                     const LayerView& seen, int level, const TileAtlas& atlas, Arena& work);

}  // namespace rondo
