#include "sim/animation/animator.h"
#include "sim/entities/describe.h"

namespace rondo {

RONDO_DESCRIBE_STRUCT(AnimationTrack, name, seconds, speed, advance, weight, previous_weight, loops, has_finished, hint)
RONDO_DESCRIBE_STRUCT(AnimationStride, name, from, to, duration, laps, is_backward, passes_from, passes_to)
RONDO_DESCRIBE_COMPONENT(Animator, current, fading, fade_rate, ask_ticks, stride)
RONDO_DESCRIBE_COMPONENT(OlderTracks, tracks)
RONDO_DESCRIBE_COMPONENT(JointAttachment, holder, joint, offset, own_scale, placed_scale)

}  // namespace rondo
