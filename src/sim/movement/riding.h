// Keeping a mover with its ground, and its state in step with its surroundings.
#pragma once

#include "sim/movement/traveller.h"

namespace rondo {

/// What a `Mover` has to remember that no game needs.
struct MoverTrail {
    Entity support = {};
    Entity frame = {};            ///< The nearest ancestor that it shares with its support, if any.
    Transform support_pose = {};  ///< In that frame, as the mover last caught up with it.
    Vec3 place = {};              ///< The position that the engine last gave the mover.
    Vec3 carried = {};            ///< In this tick.
    Entity dropped = {};
    Strides strides = {};  ///< Of this tick.
};
RONDO_ENGINE_COMPONENT(MoverTrail);

MoverTrail& trail_of(World& world, Entity entity);

/// Takes the mover as far as its ground has gone since the last time. So it makes no difference which moves first.
void ride(World& world, Entity entity, int depth = 0);

/// Places the body where its ground has taken it, and out of what has moved into it.
bool begin_move(World& world, Traveller& body, Entity entity);

/// Writes its position and its contacts. Of several walls it takes the one that `heading` meets most.
void end_move(World& world, Traveller& body, Vec3 heading);

}  // namespace rondo
