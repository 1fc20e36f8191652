// Tile maps on the GPU.
#pragma once

#include "render/maps/chunks.h"
#include "render/quad_batches.h"

namespace rondo {

struct MapDrawer {
    gpu::Buffer stream = {};
    /// For tiles and for pictures; by `BlendMode`; by whether they test depth. They are made for the first map.
    gpu::Pipeline pipelines[2][4][2] = {};
    bool is_started = false;

    Arena atlas_memory;
    IdTable<TileAtlas> atlases;
    ChunkCache cache;
};

void stop_map_drawer(MapDrawer& drawer);
void forget_map_assets(MapDrawer& drawer, gpu::Device& device);

/// Builds and uploads what the canvas's `MapDraw`s need.
void prepare_maps(MapDrawer& drawer, gpu::Device& device, const Canvas& canvas, Arena& work);

enum class MapDrawKind { Chunks, Overviews, Instances, Picture };

/// What the draws of one layer in one view share.
struct ShownLayer {
    PlacedLayer layer = {};  ///< It has no data for a level's background.
    LayerView seen = {};
    Vec4 color = {};
    BlendMode blend = BlendMode::Normal;
    uint32_t assets_version = 0;  ///< While which `layer` is good.
};

/// The data of a `LayerDraw` whose function is `draw_map_part`.
struct MapDraw {
    MapDrawKind kind = MapDrawKind::Chunks;
    const ShownLayer* shown = nullptr;
    int overview_level = 0;
    Span<const TileInstance> instances = {};  ///< From the origin of `seen`.
    MapPicture picture = {};

    /// From `prepare_maps`.
    mutable struct {
        const MapDrawer* drawer = nullptr;  ///< Null if it cannot be drawn in this frame.
        const TileAtlas* atlas = nullptr;
        Span<const ChunkDraw> chunks = {};
        int first = 0;  ///< In the stream.
    } ready = {};
};

void draw_map_part(const LayerPass& pass, const void* map_draw);

}  // namespace rondo
