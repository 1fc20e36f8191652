// A point that moves through the space between pairs of parallel walls. A ray through a box is one, and so is a shape
// with corners that sweeps past another, with a pair of walls for each separating axis.
#pragma once

#include "sim/collision/shapes/cores.h"

namespace rondo::geometry {

/// A motion that was made to follow a surface is off by the rounding of floats, so a slope below this is not into it.
inline constexpr double grazing_slope = 1e-6;

inline bool heads_into(Wide motion, Wide normal) {
    const double rate = dot(motion, normal);
    return rate < 0 && rate * rate > grazing_slope * grazing_slope * squared(motion);
}

/// Times are in multiples of the motion.
struct Passage {
    Wide start;
    Wide motion;
    double exit;  ///< Begins as the time at which the motion ends.
    double entry = -endless;
    Wide entry_normal = {};

    // For a start that is inside, the nearest wall.
    double nearest_gap = -endless;
    Wide nearest_normal = {};
};

inline void note_wall(Passage& passage, double gap, Wide normal) {
    // Between two that are equally near, heading toward either is heading out.
    const bool wins_tie =
        gap == passage.nearest_gap && dot(normal, passage.motion) > dot(passage.nearest_normal, passage.motion);
    if (gap > passage.nearest_gap || wins_tie) passage.nearest_gap = gap, passage.nearest_normal = normal;
}

/// The walls are where the shadow on `axis`, of any length, leaves `walls`. False once it is sure to miss.
inline bool pass_walls(Passage& passage, Wide axis, Interval walls) {
    double rate = dot(passage.motion, axis);
    if (rate > 0) axis = -axis, walls = {-walls.high, -walls.low}, rate = -rate;
    const double along = dot(passage.start, axis);
    const double to_near = along - walls.high;
    const double past_far = walls.low - along;
    if (past_far >= 0 || (rate == 0 && to_near >= 0)) return false;

    const double scale = 1 / length(axis);
    if (passage.entry < 0) {
        note_wall(passage, to_near * scale, axis * scale);
        note_wall(passage, past_far * scale, axis * -scale);
    }
    if (rate == 0) return true;
    const double entry = to_near / -rate;
    // Walls with nothing between them are crossed in an instant, which still counts.
    const double exit = to_near == -past_far ? entry * (1 + 1e-12) : past_far / rate;
    if (entry > passage.entry) passage.entry = entry, passage.entry_normal = axis * scale;
    passage.exit = min(passage.exit, exit);
    return passage.entry < passage.exit;
}

/// What arrives exactly at the end of its motion does hit.
inline Passage begin_passage(Wide start, Wide motion, double duration) {
    return {.start = start, .motion = motion, .exit = duration * (1 + 1e-15) + 1e-300};
}

struct Impact {
    double time;
    Wide normal;
};

/// After all the walls are passed.
inline bool find_impact(const Passage& passage, Impact& impact) {
    impact = passage.entry >= 0 ? Impact{passage.entry + 0.0, passage.entry_normal} : Impact{0, passage.nearest_normal};
    return heads_into(passage.motion, impact.normal);
}

}  // namespace rondo::geometry
