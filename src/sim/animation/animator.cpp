#include "sim/animation/animator.h"

namespace rondo {

/// Anything shorter is a single pose, and has no laps to count.
static constexpr float shortest_loop = 0.001f;

const AnimationData* find_animation(const ModelData& model, uint64_t name, int hint) {
    const bool has_hint = hint > 0 && hint < model.animations.count;
    if (has_hint && detail::hash_name(model.animations[hint].name) == name) return &model.animations[hint];
    for (const AnimationData& animation : model.animations) {
        if (detail::hash_name(animation.name) == name) return &animation;
    }
    return nullptr;
}

/// Gives the current track this weight. The others share the rest in the proportions that they had, which is why
/// a fade can be interrupted at any moment.
static void set_current_weight(Animator& animator, float weight) {
    AnimationTrack& current = animator.tracks[animator.current];
    float others = 0;
    for (const AnimationTrack& track : animator.tracks) others += &track == &current ? 0 : track.weight;
    for (AnimationTrack& track : animator.tracks) track.weight = others > 0 ? track.weight / others * (1 - weight) : 0;
    current.weight = others > 0 ? weight : 1;
}

void fade_to(Animator& animator, const AnimationTrack& track, float fade_seconds, bool may_resume) {
    int resumed = -1;
    int faintest = 0;
    for (int i = 0; i < max_animation_tracks; ++i) {
        const AnimationTrack& old = animator.tracks[i];
        if (may_resume && old.weight > 0 && old.name == track.name && old.loops) resumed = i;
        if (old.weight < animator.tracks[faintest].weight) faintest = i;
    }
    animator.current = resumed >= 0 ? resumed : faintest;
    AnimationTrack& current = animator.tracks[animator.current];
    if (resumed < 0) current = track;
    current.speed = track.speed;
    animator.fade_rate = fade_seconds > 0 ? 1 / max(fade_seconds, 1e-6f) : 0;
    set_current_weight(animator, fade_seconds > 0 ? current.weight : 1);
    for (AnimationTrack& each : animator.tracks) each.previous_weight = each.weight;
}

static AnimationStride advance_track(AnimationTrack& track, float duration, float seconds) {
    const double end = duration;
    const double step = static_cast<double>(track.speed) * seconds;
    const double from = track.seconds = clamp(track.seconds, 0.0, end);
    track.advance = 0;
    if (step == 0) return {};
    AnimationStride stride = {track.name, from, from + step, duration, 0, step < 0};
    const double last = step < 0 ? 0 : end;

    if (track.loops && duration >= shortest_loop) {
        const double laps = __builtin_floor((step < 0 ? end - stride.to : stride.to) / end);
        stride.laps = static_cast<int>(laps);
        stride.to = clamp(stride.to + (step < 0 ? laps : -laps) * end, 0.0, end);
        track.advance = static_cast<float>(step);
    } else {
        if (track.has_finished && from == last) return {};
        stride.to = clamp(stride.to, 0.0, end);
        stride.passes_to = stride.to == last;
        track.advance = static_cast<float>(stride.to - from);
    }
    stride.passes_from = !track.has_finished;
    track.has_finished = stride.passes_to;
    track.seconds = stride.to;
    return stride;
}

void advance_animator(Animator& animator, const ModelData& model, float seconds) {
    animator.stride = {};
    // A paused game may not get as far as asking, nor in the tick that ends the pause.
    if (animator.ask_ticks > 0) animator.ask_ticks = seconds > 0 ? animator.ask_ticks - 1 : ticks_of_an_ask;
    for (AnimationTrack& track : animator.tracks) {
        const bool is_current = &track == &animator.tracks[animator.current];
        track.previous_weight = track.weight;
        track.advance = 0;
        if (track.weight == 0 && !is_current) track = {};
        if (track.name == 0) continue;
        // One that the model has lost keeps its time, for when it is back, and no game waits for its end for ever.
        const AnimationData* animation = find_animation(model, track.name, track.hint);
        if (animation) track.hint = static_cast<int>(animation - model.animations.items);
        if (!animation) track.has_finished = !track.loops;
        const AnimationStride stride =
            animation ? advance_track(track, animation->duration, seconds) : AnimationStride{};
        if (is_current) animator.stride = stride;
    }
    const float weight = animator.tracks[animator.current].weight + animator.fade_rate * seconds;
    // The margin keeps rounding from adding a tick to the fade.
    if (seconds > 0) set_current_weight(animator, weight > 0.99999f ? 1 : weight);
}

bool passes(const AnimationStride& stride, int lap, float marker_seconds) {
    const double sign = stride.is_backward ? -1 : 1;
    const double marker = sign * (marker_seconds > 0 ? min(marker_seconds, stride.duration) : 0);
    const double from = sign * stride.from;
    const double to = sign * stride.to;
    return (lap > 0 || marker > from || (marker == from && stride.passes_from)) &&
           (lap < stride.laps || marker < to || (marker == to && stride.passes_to));
}

static ModelPose sample_track(Arena& arena, const AnimationTrack& track, const ModelData& model, float fraction) {
    ModelPose pose = rest_pose(arena, model);
    const AnimationData* animation = find_animation(model, track.name, track.hint);
    if (!animation) return pose;
    float seconds = static_cast<float>(track.seconds) - track.advance * (1 - fraction);
    const bool has_come_round = seconds < 0 || seconds > animation->duration;
    if (track.loops && has_come_round && animation->duration > 0) seconds = wrap(seconds, 0, animation->duration);
    apply_animation(model, *animation, seconds, pose);
    return pose;
}

static Quat blend(Quat a, Quat b, float t) {
    const Vec4 from = {a.x, a.y, a.z, a.w};
    const Vec4 to = {b.x, b.y, b.z, b.w};
    const Vec4 mixed = mix(from, dot(from, to) < 0 ? -to : to, t);
    return {mixed.x, mixed.y, mixed.z, mixed.w};
}

ModelPose blend_tracks(Arena& arena, const Animator& animator, const ModelData& model, float fraction) {
    ModelPose pose;
    float total = 0;
    bool is_blended = false;
    for (const AnimationTrack& track : animator.tracks) {
        const float weight = mix(track.previous_weight, track.weight, fraction);
        if (!(weight > 0)) continue;
        const size_t mark = arena.used;
        const ModelPose sample = sample_track(arena, track, model, fraction);
        is_blended = total > 0;
        total += weight;
        if (!is_blended) {
            pose = sample;
            continue;
        }
        const float share = weight / total;
        for (int i = 0; i < pose.nodes.count; ++i) {
            NodeTransform& node = pose.nodes[i];
            node.position = mix(node.position, sample.nodes[i].position, share);
            node.rotation = blend(node.rotation, sample.nodes[i].rotation, share);
            node.scale = mix(node.scale, sample.nodes[i].scale, share);
        }
        for (int i = 0; i < pose.weights.count; ++i) pose.weights[i] = mix(pose.weights[i], sample.weights[i], share);
        resize_arena(arena, mark);
    }
    // Normalising only at the end makes the order of the tracks not matter.
    for (int i = 0; is_blended && i < pose.nodes.count; ++i) pose.nodes[i].rotation = normalize(pose.nodes[i].rotation);
    return total > 0 ? pose : rest_pose(arena, model);
}

}  // namespace rondo
