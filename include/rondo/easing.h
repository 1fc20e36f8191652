// Curves that lead from 0 to 1, for motion that speeds up, slows down, overshoots or bounces.
#pragma once

#include <rondo/core.h>

namespace rondo {

/// An `In` curve starts gently, an `Out` curve is that backward and so ends gently, and `InOut` is one after the other.
enum class Ease : uint8_t {
    // clang-format off
    Linear,
    InSine,        OutSine,        InOutSine,
    InQuadratic,   OutQuadratic,   InOutQuadratic,
    InCubic,       OutCubic,       InOutCubic,
    InQuartic,     OutQuartic,     InOutQuartic,
    InQuintic,     OutQuintic,     InOutQuintic,
    InExponential, OutExponential, InOutExponential,
    InCircle,      OutCircle,      InOutCircle,
    InBack,        OutBack,        InOutBack,
    InElastic,     OutElastic,     InOutElastic,
    InBounce,      OutBounce,      InOutBounce,
    // clang-format on
};

/// Exactly 0 up to a `progress` of 0, and exactly 1 from 1 on. In between, `Back` and `Elastic` leave that range.
RONDO_API float ease(Ease curve, float progress);

}  // namespace rondo
