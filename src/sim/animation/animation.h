// The animation system, as the simulation runs it.
#pragma once

#include "formats/model_data.h"
#include "formats/suggestion.h"
#include "sim/animation/animator.h"

namespace rondo {

/// After each tick: advances every animator, then moves what rides on joints.
void step_animations(World& world);

/// Its scale, without what a joint that it rides on adds.
Vec3 own_scale_of(const World& world, Entity entity);

// For the system's own files.

void place_attachments(World& world);

/// One with nothing in it, if the entity has no model.
const ModelData& model_of(const World& world, Entity entity);

/// Says that the entity's model lacks what `suggestion` was looking for. A game may ask in every tick, so it is
/// said once for each cook of the assets.
void report_missing(const World& world, Entity entity, const char* kind, const Suggestion& suggestion);

}  // namespace rondo
