// Moving a body along whatever is in its way.
#pragma once

#include "sim/movement/traveller.h"

namespace rondo {

/// A body's leave to push crates. Each crate that it pushes gets one in turn, for the next in the row.
struct Pusher {
    World& world;
    Entity entity;
    const Pusher* behind = nullptr;
    int& pushes_left;  ///< For the whole move, so that a heap of crates costs a bounded time.
};

struct Slide {
    Traveller& body;
    Vec3 velocity = {};  ///< It loses what the surfaces on the way take.
    const Pusher* pusher = nullptr;
    CastRule rule = {};
    bool can_step = false;
};

/// Along its ground, with `motion` across its `up`. It leaves `ground` as it is at the end.
void walk(Slide& slide, Vec3 motion);

/// Through the air, until it lands.
void fly(Slide& slide, Vec3 motion);

/// With no regard for up or down.
void glide(Slide& slide, Vec3 motion);

// crates.cpp

/// Moves the crate as far as there is room, and returns whether it gave way.
bool push_crate(Traveller& body, const Pusher& pusher, Entity crate, Vec3 motion);

}  // namespace rondo
