#include <rondo/easing.h>
#include <rondo/scalar.h>

namespace rondo {

/// A ball's fall and three bounces, each a quarter as high as the last.
static float bounce_height(float time) {
    const float beats = time * 2.75f;
    const float half_span = beats < 1 ? 1.0f : beats < 2 ? 0.5f : beats < 2.5f ? 0.25f : 0.125f;
    const float from_top = beats - (3 - 3 * half_span);
    return (half_span * half_span) - (from_top * from_top);
}

/// Each family has its `In` first.
static float ease_in(Ease family, float t) {
    constexpr float pull_back = 1.70158f;  // It overshoots by a tenth.
    // Scaled to leave 0 without a jump.
    const auto growth = [t] { return (raise_to(2, 10 * t) - 1) / 1023; };
    switch (family) {
        case Ease::InSine: return 1 - cosine(t * (pi / 2));
        case Ease::InQuadratic: return t * t;
        case Ease::InCubic: return t * t * t;
        case Ease::InQuartic: return t * t * t * t;
        case Ease::InQuintic: return t * t * t * t * t;
        case Ease::InExponential: return growth();
        case Ease::InCircle: return 1 - square_root(1 - t * t);
        case Ease::InBack: return t * t * (t + pull_back * (t - 1));
        case Ease::InElastic: return growth() * cosine((1 - t) * (tau / 0.3f));
        case Ease::InBounce: return bounce_height(1 - t);
        default: return t;
    }
}

float ease(Ease curve, float progress) {
    if (!(progress > 0)) return 0;
    if (progress >= 1) return 1;
    if (curve == Ease::Linear) return progress;
    const int variant = (static_cast<int>(curve) - 1) % 3;
    const Ease family = static_cast<Ease>(static_cast<int>(curve) - variant);
    if (variant == 0) return ease_in(family, progress);
    if (variant == 1) return 1 - ease_in(family, 1 - progress);
    return progress < 0.5f ? ease_in(family, 2 * progress) / 2 : 1 - ease_in(family, 2 - 2 * progress) / 2;
}

}  // namespace rondo
