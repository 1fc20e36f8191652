// A crate that is pushed makes a swept move of its own, so it stops at walls and pushes the next crate in turn.
#include "sim/movement/overlaps.h"
#include "sim/movement/slide.h"

namespace rondo {

bool push_crate(Traveller& body, const Pusher& pusher, Entity crate, Vec3 motion) {
    for (const Pusher* earlier = &pusher; earlier; earlier = earlier->behind) {
        if (earlier->entity == crate) return false;
    }
    if (pusher.pushes_left == 0) return false;
    --pusher.pushes_left;

    const Mover* own = get_component<Mover>(body.world, crate);
    const Mover plain = {.up = body.up, .step_height = 0, .snap_distance = 0, .skin = body.skin};
    Traveller pushed = {body.world};
    if (!place_traveller(pushed, crate, own ? *own : plain)) return false;
    // One that lies flush on the floor would catch on its seams, so it is lifted by a skin for the way.
    leave_overlaps(pushed, false);
    const Vec3 lift = pushed.at;

    const Pusher next = {pusher.world, crate, &pusher, pusher.pushes_left};
    Slide slide = {.body = pushed, .pusher = &next};
    if (pushed.ground) {
        walk(slide, across(motion, pushed.up));
    } else {
        fly(slide, motion);
    }
    if (dot(pushed.at - lift, motion) < dot(motion, motion) / 20) return false;
    if (!own) {
        const Blow below = cast(pushed, -lift);
        advance(pushed, -limit_length(lift, below ? below.distance : length(lift)));
    }
    commit_traveller(pusher.world, pushed);
    body.is_known = false;
    return true;
}

}  // namespace rondo
