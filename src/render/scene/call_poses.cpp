#include "render/scene/call_poses.h"

#include <rondo/log.h>

#include "assets/assets.h"
#include "formats/suggestion.h"
#include "sim/animation/animator.h"

namespace rondo {

static void report_once(ModelCache& models, Model model, const ModelData& data, const char* name) {
    const uint64_t key = model.id ^ detail::hash_name(name);
    if (find(models.missing_animations, key)) return;
    insert(models.missing_animations, models.memory, key, true);
    Suggestion suggestion = {name};
    for (const AnimationData& animation : data.animations) consider(suggestion, animation.name);
    const char* known_path = asset_path(model.id, CookedKind::Model);
    const char* path = known_path ? known_path : "?";
    if (suggestion.best) {
        log_error("model \"%s\" has no animation \"%s\"; did you mean \"%s\"?", path, name, suggestion.best);
    } else {
        log_error("model \"%s\" has no animation \"%s\"; use a name from its file", path, name);
    }
}

static float seconds_within(const PoseDesc& pose, float duration) {
    const float seconds = pose.loop ? wrap(pose.seconds, 0.0f, duration) : pose.seconds;
    return __builtin_isnan(seconds) ? 0 : seconds;
}

void pose_call(const PosedCall& call, InstancePool& pool, KindCache& kinds, Arena& work) {
    const PoseDesc& asked = call.desc->pose;
    const LoadedModel& model = *pool.states[call.slot].kind->model;
    const ModelData& data = *model.data;
    const AnimationData* animation = find_animation(data, detail::hash_name(asked.animation));
    if (!animation) return report_once(kinds.models, call.desc->model, data, asked.animation);
    ModelPose pose = rest_pose(work, data);
    apply_animation(data, *animation, seconds_within(asked, animation->duration), pose);
    const PosedModel posed = pose_model(model, place_pose(work, data, pose), kinds.tables, work);
    pose_instance(pool, call.slot, push<PosedModel>(work) = posed);
}

}  // namespace rondo
