// The shape that animations give an entity's model.
#pragma once

#include <rondo/entity.h>

#include "formats/model_pose.h"

namespace rondo {

/// Whether it has an animator. If not, its model is at rest. The animator is one of the engine's components, so
/// an entity is marked as changed when it gains or loses one, and in each tick that changes its pose.
bool is_animated(const World& world, Entity entity);

/// The pose of `model`, which is the entity's, between the tick before the last (0) and the last (1). With no
/// animator it is the pose at rest. Give it to `place_pose`.
ModelPose entity_pose(Arena& arena, const World& world, Entity entity, const ModelData& model, float fraction);

}  // namespace rondo
