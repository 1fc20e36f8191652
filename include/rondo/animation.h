// Playing the animations of an entity's model: those of its nodes, its skeleton and its morph targets.
// They advance after each tick, by `tick_seconds`.
#pragma once

#include <rondo/transform.h>

namespace rondo {

struct AnimationDesc {
    bool loop = true;           ///< If not, it holds its last pose.
    float speed = 1;            ///< From -100 to 100. Below 0 it runs backward, from its end.
    float fade_seconds = 0.2f;  ///< From whatever shows now. An entity's first animation starts with no fade.
    float start_seconds = 0;    ///< How much of it to skip.
    bool restart = false;       ///< Whether to start it anew if it is playing already.
};

/// For the animation that is playing already, this only sets `loop` and `speed`, so it can be called in every tick.
/// One that has finished starts anew, unless it was asked for in the tick before too.
/// If the model has none of that name, it logs why, returns false and changes nothing.
RONDO_API bool play_animation(World& world, Entity entity, const char* name, const AnimationDesc& desc = {});

/// Fades to the model's pose at rest.
RONDO_API void stop_animation(World& world, Entity entity, float fade_seconds = 0.2f);

// These are about the animation that was played last, and not those that are fading out.

/// It stays true when one that does not loop has finished.
RONDO_API bool is_playing_animation(const World& world, Entity entity, const char* name);
/// True once one that does not loop has reached its end, and when there is none.
RONDO_API bool has_animation_finished(const World& world, Entity entity);
/// How far it is from its start.
RONDO_API float animation_time(const World& world, Entity entity);
/// A jump, which passes no markers.
RONDO_API void set_animation_time(World& world, Entity entity, float seconds);
RONDO_API void set_animation_speed(World& world, Entity entity, float speed);

RONDO_API bool has_animation(Model model, const char* name);
/// 0 if there is none of that name.
RONDO_API float animation_seconds(Model model, const char* name);

struct ModelAnimation {
    const char* name = "";  ///< It lasts as long as the scratch.
    float seconds = 0;
};

/// In the order of the model's file.
RONDO_API Span<ModelAnimation> animations_of(Scratch& scratch, Model model);

/// Each name that `attach_to_joint` takes, once, with parents before their children. They last as long as the scratch.
RONDO_API Span<const char*> joints_of(Scratch& scratch, Model model);

/// A moment in an animation, such as a footfall. One past the end counts as at the end.
struct AnimationMarker {
    const char* animation = "";
    float seconds = 0;
    int id = 0;  ///< The game's own.
};

/// Those of `markers` that the entity passed between the last tick and this one, in the order of passing. A game
/// that asks in every tick is told of each passing exactly once.
RONDO_API Span<AnimationMarker> passed_markers(Scratch& scratch, const World& world, Entity entity,
                                               Span<const AnimationMarker> markers);

/// The same for one marker: how many times it was passed.
RONDO_API int passed_marker(const World& world, Entity entity, const char* animation, float seconds);

/// Makes `entity` a child of `holder` that rides on a joint, or else any other node, of its model. `offset` is from
/// that joint. The entity's own scale holds, times that of `offset` and any that an animation gives the joint. If there
/// is none of that name, or `holder` is under `entity`, it logs why, returns false and changes nothing.
RONDO_API bool attach_to_joint(World& world, Entity entity, Entity holder, const char* joint,
                               const Transform& offset = {});

/// Leaves it where it is in the world, with its own scale and no parent. Returns whether it was attached.
RONDO_API bool detach_from_joint(World& world, Entity entity);

/// In the world's space, without the scale that the joint has at rest.
/// For a joint that the model lacks, it is the entity's own.
RONDO_API Transform joint_transform(const World& world, Entity entity, const char* joint);

}  // namespace rondo
