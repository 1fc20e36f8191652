// What an entity is playing. It names animations and joints by hash and keeps nothing else of the model, so the
// model can be cooked again, or swapped, under it.
#pragma once

#include <rondo/animation.h>
#include <rondo/components.h>

#include "formats/model_pose.h"

namespace rondo {

/// The tick in which an animation is asked for, and the next.
inline constexpr int ticks_of_an_ask = 2;

/// One animation, and its share of the pose.
struct AnimationTrack {
    uint64_t name = 0;   ///< 0 for the pose at rest.
    double seconds = 0;  ///< A float would drift against the ticks in a long animation.
    float speed = 1;
    float advance = 0;  ///< In the last tick.
    float weight = 0;   ///< Those of all tracks add up to 1.
    float previous_weight = 0;
    bool loops = false;
    bool has_finished = false;
    int hint = 0;  ///< Where the model last had the animation. It only saves a search.
};

/// The way that the current animation went in the last tick. It outlasts a change of animation, so that a game
/// may ask for markers before or after it plays the next.
struct AnimationStride {
    uint64_t name = 0;  ///< 0 if nothing moved.
    double from = 0;
    double to = 0;
    float duration = 0;
    int laps = 0;  ///< How often it came round.
    bool is_backward = false;
    bool passes_from = true;  ///< A marker is passed on leaving it, but one at the very end on arriving.
    bool passes_to = false;
};

/// Each tick goes through all of these, and so does history, so what few need is kept apart.
struct Animator {
    AnimationTrack current;
    AnimationTrack fading;  ///< Free while it has no weight, now or before.
    float fade_rate = 0;    ///< The weight that the current track gains in a second.
    int ask_ticks = 0;      ///< Above 0 while the game goes on asking, tick after tick, for one that does not loop.
    AnimationStride stride;
};

/// More room for what is fading out. An entity has it only from an interrupted fade until those tracks are gone.
struct OlderTracks {
    AnimationTrack tracks[6];
};

struct JointAttachment {
    Entity holder;
    uint64_t joint = 0;
    Transform offset;
    Vec3 own_scale = {1, 1, 1};
    Vec3 placed_scale = {1, 1, 1};  ///< What the entity was last given. Any other is the game's doing, and its own.
};

RONDO_ENGINE_COMPONENT(Animator);
RONDO_ENGINE_COMPONENT(OlderTracks);
RONDO_ENGINE_COMPONENT(JointAttachment);

/// Null if there is none. `name` is a `hash_name`.
const AnimationData* find_animation(const ModelData& model, uint64_t name, int hint = 0);

// In these, `older` is null if the entity has none.

/// Makes `track` the current one, with no jump in the pose. With `may_resume`, one of the same animation that is
/// still fading out carries on in its place.
void fade_to(Animator& animator, OlderTracks* older, const AnimationTrack& track, float fade_seconds, bool may_resume);

void advance_animator(Animator& animator, OlderTracks* older, const ModelData& model, float seconds);

/// Whether the stride passes a marker in this lap, which is from 0 to `laps`.
bool passes(const AnimationStride& stride, int lap, float marker_seconds);

ModelPose blend_tracks(Arena& arena, const Animator& animator, const OlderTracks* older, const ModelData& model,
                       float fraction);

}  // namespace rondo
