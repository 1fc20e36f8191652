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

/// Visits each track but the current one.
template <class AnyAnimator, class AnyOlder, class Visit>
static void visit_fading(AnyAnimator& animator, AnyOlder* older, Visit visit) {
    visit(animator.fading);
    if (!older) return;
    for (auto& track : older->tracks) visit(track);
}

/// Gives the current track this weight. The others share the rest in the proportions that they had, which is why
/// a fade can be interrupted at any moment.
static void set_current_weight(Animator& animator, OlderTracks* older, float weight) {
    float others = 0;
    visit_fading(animator, older, [&](const AnimationTrack& track) { others += track.weight; });
    animator.current.weight = others > 0 ? weight : 1;
    if (others > 0)
        visit_fading(animator, older,
                     [&](AnimationTrack& track) { track.weight = track.weight / others * (1 - weight); });
}

void fade_to(Animator& animator, OlderTracks* older, const AnimationTrack& track, float fade_seconds, bool may_resume) {
    AnimationTrack& current = animator.current;
    AnimationTrack* resumed = nullptr;
    AnimationTrack* faintest = &current;
    const auto consider = [&](AnimationTrack& old) {
        if (may_resume && old.weight > 0 && old.name == track.name && old.loops) resumed = &old;
        if (old.weight < faintest->weight) faintest = &old;
    };
    consider(current);
    visit_fading(animator, older, consider);
    const AnimationTrack next = resumed ? *resumed : track;
    *(resumed ? resumed : faintest) = current;
    current = next;
    current.speed = track.speed;
    animator.fade_rate = fade_seconds > 0 ? 1 / max(fade_seconds, 1e-6f) : 0;
    set_current_weight(animator, older, fade_seconds > 0 ? current.weight : 1);
    current.previous_weight = current.weight;
    visit_fading(animator, older, [](AnimationTrack& old) { old.previous_weight = old.weight; });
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
        const double gone = step < 0 ? end - stride.to : stride.to;
        const double laps = gone < end ? 0 : __builtin_floor(gone / end);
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

static AnimationStride step_track(AnimationTrack& track, const ModelData& model, float seconds) {
    track.previous_weight = track.weight;
    track.advance = 0;
    if (track.name == 0) return {};
    const AnimationData* animation = find_animation(model, track.name, track.hint);
    if (!animation) {
        // One that the model has lost keeps its time, for when it is back, and no game waits for its end for ever.
        track.has_finished = !track.loops;
        return {};
    }
    track.hint = static_cast<int>(animation - model.animations.items);
    return advance_track(track, animation->duration, seconds);
}

[[gnu::flatten]] void advance_animator(Animator& animator, OlderTracks* older, const ModelData& model, float seconds) {
    // A paused game may not get as far as asking, nor in the tick that ends the pause.
    if (animator.ask_ticks > 0) animator.ask_ticks = seconds > 0 ? animator.ask_ticks - 1 : ticks_of_an_ask;
    animator.stride = step_track(animator.current, model, seconds);
    visit_fading(animator, older, [&](AnimationTrack& track) {
        if (track.weight > 0) {
            step_track(track, model, seconds);
        } else {
            track = {};
        }
    });
    const float weight = animator.current.weight + animator.fade_rate * seconds;
    // The margin keeps rounding from adding a tick to the fade.
    if (seconds > 0) set_current_weight(animator, older, weight > 0.99999f ? 1 : weight);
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

ModelPose blend_tracks(Arena& arena, const Animator& animator, const OlderTracks* older, const ModelData& model,
                       float fraction) {
    ModelPose pose;
    float total = 0;
    bool is_blended = false;
    const auto blend_in = [&](const AnimationTrack& track) {
        const float weight = mix(track.previous_weight, track.weight, fraction);
        if (!(weight > 0)) return;
        const size_t mark = arena.used;
        const ModelPose sample = sample_track(arena, track, model, fraction);
        is_blended = total > 0;
        total += weight;
        if (!is_blended) {
            pose = sample;
            return;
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
    };
    blend_in(animator.current);
    visit_fading(animator, older, blend_in);
    // Normalising only at the end makes the order of the tracks not matter.
    for (int i = 0; is_blended && i < pose.nodes.count; ++i) pose.nodes[i].rotation = normalize(pose.nodes[i].rotation);
    return total > 0 ? pose : rest_pose(arena, model);
}

}  // namespace rondo
