// The poses that `draw_model` asks for.
#pragma once

#include <rondo/draw_3d.h>

#include "render/meshes/instances.h"

namespace rondo {

struct PosedCall {
    int slot = 0;
    const ModelDesc* desc = nullptr;
    PosedCall* next = nullptr;
};

/// The pose is kept in `work`. Call it once the frame's models have all been loaded.
void pose_call(const PosedCall& call, InstancePool& pool, KindCache& kinds, Arena& work);

}  // namespace rondo
