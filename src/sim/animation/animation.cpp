#include "sim/animation/animation.h"

#include <rondo/array.h>
#include <rondo/entity_looks.h>
#include <rondo/log.h>

#include "assets/assets.h"
#include "base/scratch.h"
#include "sim/animation/pose.h"
#include "sim/world.h"

namespace rondo {

static uint64_t key_of(const char* name) { return detail::hash_name(name ? name : ""); }

static float sound_speed(float speed) { return __builtin_isnan(speed) ? 0 : clamp(speed, -100.0f, 100.0f); }

const ModelData& model_of(const World& world, Entity entity) {
    static const ModelData nothing = {};
    const EntityModel* look = get_component<EntityModel>(world, entity);
    return look && look->model ? model_data(look->model) : nothing;
}

void report_missing(const World& world, Entity entity, const char* kind, const Suggestion& suggestion) {
    static Array<uint64_t, 64> reported;
    const EntityModel* look = get_component<EntityModel>(world, entity);
    const Model model = look ? look->model : Model{};
    const uint64_t key = (key_of(suggestion.typed) + key_of(kind)) ^ model.id ^ content_hash();
    for (const uint64_t known : reported) {
        if (known == key) return;
    }
    if (is_full(reported)) remove_at(reported, 0);
    add(reported, key);

    const char* path = asset_path(model.id, CookedKind::Model);
    if (!model) {
        log_error("entity \"%s\" has no model, so no %s \"%s\"", name_of(world, entity).text, kind, suggestion.typed);
    } else if (suggestion.best) {
        log_error("model \"%s\" has no %s \"%s\"; did you mean \"%s\"?", path, kind, suggestion.typed, suggestion.best);
    } else {
        log_error("model \"%s\" has no %s \"%s\"; use a name from its file", path ? path : "?", kind, suggestion.typed);
    }
}

/// Null if it has no animator. Like other functions of entities, it stops the game for a null or stale handle.
static const AnimationTrack* current_track(const World& world, Entity entity,
                                           const char* function = __builtin_FUNCTION()) {
    living_slot(world.entities, entity, function);
    const Animator* animator = get_component<Animator>(world, entity);
    return animator ? &animator->current : nullptr;
}

static AnimationTrack& edit_track(World& world, Entity entity) { return component_of<Animator>(world, entity).current; }

static void start_fade(World& world, Entity entity, const AnimationTrack& track, float fade_seconds, bool may_resume) {
    Animator& animator = component_of<Animator>(world, entity);
    OlderTracks* older = get_component<OlderTracks>(world, entity);
    if (!older && animator.fading.weight > 0 && fade_seconds > 0) older = &add_component<OlderTracks>(world, entity);
    fade_to(animator, older, track, fade_seconds, may_resume);
}

/// Returns whether the game asked in the tick before too.
static bool renew_ask(Animator& animator) {
    const bool was_asked = animator.ask_ticks > 0;
    animator.ask_ticks = ticks_of_an_ask;
    return was_asked;
}

bool play_animation(World& world, Entity entity, const char* name, const AnimationDesc& desc) {
    const AnimationTrack* current = current_track(world, entity);
    const uint64_t key = key_of(name);
    const bool is_current = current && current->name == key;
    // This counts even while the model lacks the animation, so that it does not start anew when it is back.
    const bool is_held = is_current && !desc.loop && renew_ask(component_of<Animator>(world, entity));
    const ModelData& model = model_of(world, entity);
    const AnimationData* animation = find_animation(model, key, current ? current->hint : 0);
    if (!animation) {
        Suggestion suggestion = {name ? name : ""};
        for (const AnimationData& other : model.animations) consider(suggestion, other.name);
        report_missing(world, entity, "animation", suggestion);
        return false;
    }
    const float speed = sound_speed(desc.speed);
    if (is_current && !desc.restart) {
        if (current->loops != desc.loop) edit_track(world, entity).loops = desc.loop;
        if (current->speed != speed) edit_track(world, entity).speed = speed;
        if (desc.loop || is_held || speed == 0 || !has_animation_finished(world, entity)) return true;
    }
    const float skipped = desc.start_seconds > 0 ? min(desc.start_seconds, animation->duration) : 0;
    const float start = speed < 0 ? animation->duration - skipped : skipped;
    Animator& animator = current ? component_of<Animator>(world, entity) : add_component<Animator>(world, entity);
    start_fade(world, entity, {.name = key, .seconds = start, .speed = speed, .loops = desc.loop}, desc.fade_seconds,
               desc.loop && !desc.restart);
    animator.ask_ticks = desc.loop ? 0 : ticks_of_an_ask;
    return true;
}

void stop_animation(World& world, Entity entity, float fade_seconds) {
    const AnimationTrack* current = current_track(world, entity);
    if (current && current->name != 0) start_fade(world, entity, {.loops = true}, fade_seconds, true);
}

bool is_playing_animation(const World& world, Entity entity, const char* name) {
    const AnimationTrack* current = current_track(world, entity);
    return current && current->name == key_of(name);
}

bool has_animation_finished(const World& world, Entity entity) {
    const AnimationTrack* current = current_track(world, entity);
    if (!current || current->name == 0) return true;
    if (!current->has_finished || current->loops) return false;
    // It may just have been sent back the way that it came.
    const AnimationData* animation = find_animation(model_of(world, entity), current->name);
    return !animation || current->speed == 0 ||
           (current->speed < 0 ? current->seconds <= 0 : current->seconds >= animation->duration);
}

float animation_time(const World& world, Entity entity) {
    const AnimationTrack* current = current_track(world, entity);
    return current ? static_cast<float>(current->seconds) : 0;
}

void set_animation_time(World& world, Entity entity, float seconds) {
    const AnimationTrack* current = current_track(world, entity);
    const AnimationData* animation = current ? find_animation(model_of(world, entity), current->name) : nullptr;
    if (!animation) return;
    AnimationTrack& track = edit_track(world, entity);
    track.seconds = seconds > 0 ? min(seconds, animation->duration) : 0;
    track.advance = 0;
    track.has_finished = false;
}

void set_animation_speed(World& world, Entity entity, float speed) {
    const AnimationTrack* current = current_track(world, entity);
    if (!current || current->speed == sound_speed(speed)) return;
    edit_track(world, entity).speed = sound_speed(speed);
}

bool has_animation(Model model, const char* name) { return model && find_animation(model_data(model), key_of(name)); }

float animation_seconds(Model model, const char* name) {
    return has_animation(model, name) ? find_animation(model_data(model), key_of(name))->duration : 0;
}

Span<ModelAnimation> animations_of(Scratch& scratch, Model model) {
    if (!model) return {};
    const Span<const AnimationData> animations = model_data(model).animations;
    const Span<ModelAnimation> list = push_array<ModelAnimation>(scratch, animations.count);
    for (int i = 0; i < list.count; ++i)
        list[i] = {push_text(arena_of(scratch), animations[i].name), animations[i].duration};
    return list;
}

static AnimationStride stride_of(const World& world, Entity entity, const char* function = __builtin_FUNCTION()) {
    return current_track(world, entity, function) ? component_of<Animator>(world, entity).stride : AnimationStride{};
}

int passed_marker(const World& world, Entity entity, const char* animation, float seconds) {
    const AnimationStride stride = stride_of(world, entity);
    int count = 0;
    for (int lap = 0; lap <= stride.laps && stride.name == key_of(animation); ++lap)
        count += passes(stride, lap, seconds);
    return count;
}

Span<AnimationMarker> passed_markers(Scratch& scratch, const World& world, Entity entity,
                                     Span<const AnimationMarker> markers) {
    const AnimationStride stride = stride_of(world, entity);
    int total = 0;
    for (const AnimationMarker& marker : markers)
        total += passed_marker(world, entity, marker.animation, marker.seconds);
    const Span<AnimationMarker> passed = push_array<AnimationMarker>(scratch, total);
    const auto comes_before = [&](const AnimationMarker& a, const AnimationMarker& b) {
        return stride.is_backward ? a.seconds > b.seconds : a.seconds < b.seconds;
    };
    for (int lap = 0, count = 0; count < total; ++lap) {
        const int first = count;
        for (const AnimationMarker& marker : markers) {
            if (key_of(marker.animation) != stride.name || !passes(stride, lap, marker.seconds)) continue;
            int place = count++;
            for (; place > first && comes_before(marker, passed[place - 1]); --place) passed[place] = passed[place - 1];
            passed[place] = marker;
        }
    }
    return passed;
}

bool is_animated(const World& world, Entity entity) { return has_component<Animator>(world, entity); }

ModelPose entity_pose(Arena& arena, const World& world, Entity entity, const ModelData& model, float fraction) {
    const Animator* animator = get_component<Animator>(world, entity);
    return animator ? blend_tracks(arena, *animator, get_component<OlderTracks>(world, entity), model, fraction)
                    : rest_pose(arena, model);
}

}  // namespace rondo
