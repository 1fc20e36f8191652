// Putting the world's maps into a view. Nothing here touches the GPU.
#pragma once

#include <rondo/core.h>

namespace rondo {

/// Has the current view sort the draw layers that the maps want sorted, which it must know before anything is on them.
void sort_map_layers(Canvas& canvas, const World& world);

/// Adds them to the current view, each layer beneath all else on its draw layer.
void show_maps(Canvas& canvas, const World& world);

}  // namespace rondo
