// A box, a segment or a point against a box in 3D. These give the answers of axes.cpp and overlap.cpp, several times
// sooner, since most of the terms are known to be zero.
#include "sim/collision/shapes/cores.h"

namespace rondo::geometry {

namespace {

/// Gaps are compared as signed squares, so that only the winner needs a root.
struct WidestAxis {
    double widest = -endless;
    int index = 0;
};

/// `gap` is in multiples of the axis's length.
inline void consider(WidestAxis& best, int index, double gap, double length_squared) {
    // An edge that is parallel to another gives no axis.
    const double ranked = length_squared > 1e-250 ? gap * absolute(gap) / length_squared : -endless;
    best.index += (index - best.index) * (ranked > best.widest + 1e-10 * absolute(ranked));
    best.widest = max(best.widest, ranked);
}

/// `edge` crossed with X, Y and Z. `a_reach` is how far `a` reaches along each of those.
inline void consider_edge(WidestAxis& best, int first, Wide edge, Wide a_reach, Wide place, Wide half) {
    const Wide size = unsigned_of(edge);
    const Wide apart = unsigned_of(cross(place, edge)) - a_reach;
    const Wide square = edge * edge;
    consider(best, first, apart.x - (half.y * size.z + half.z * size.y), square.y + square.z);
    consider(best, first + 1, apart.y - (half.z * size.x + half.x * size.z), square.z + square.x);
    consider(best, first + 2, apart.z - (half.x * size.y + half.y * size.x), square.x + square.y);
}

using Four = float __attribute__((vector_size(16)));

inline Four all(double value) { return Four{} + static_cast<float>(value); }
inline Four lower(Four a, Four b) { return a < b ? a : b; }
inline Four higher(Four a, Four b) { return a > b ? a : b; }
inline double sum_of(Four v) { return (v[0] + v[1]) + (v[2] + v[3]); }

/// What is left of four parallel edges.
struct Stretches {
    Four first;
    Four last;
};

/// Keeps where `along + rate * t` is between `low` and `high`.
inline void clip(Stretches& stretches, Four along, float rate, Four low, Four high) {
    const float per_rate = 1 / (rate + __builtin_copysignf(1e-18f, rate));
    const Four at_low = (low - along) * per_rate;
    const Four at_high = (high - along) * per_rate;
    stretches.first = higher(stretches.first, lower(at_low, at_high));
    stretches.last = lower(stretches.last, higher(at_low, at_high));
}

/// A sum of places, each times its weight.
struct Moments {
    Four along[3] = {};
    Four weight = {};
};

/// Of edges along axis `i`, which are at `at_j` and `at_k` on the axes after it.
inline void add_stretches(Moments& moments, int i, Stretches stretches, Four at_j, Four at_k) {
    const Four weight = higher(stretches.last - stretches.first, Four{});
    moments.along[i] += (stretches.first + stretches.last) * 0.5f * weight;
    moments.along[(i + 1) % 3] += at_j * weight;
    moments.along[(i + 2) % 3] += at_k * weight;
    moments.weight += weight;
}

Wide total_of(const Moments& moments) {
    return {sum_of(moments.along[0]), sum_of(moments.along[1]), sum_of(moments.along[2])};
}

}  // namespace

AxisGap widest_gap_to_box(const Core& a, Wide place, Wide half, double enough) {
    const Wide* axes = a.axes;
    const Wide reach =
        is_box(a) ? unsigned_of(axes[0]) * a.half.x + unsigned_of(axes[1]) * a.half.y + unsigned_of(axes[2]) * a.half.z
                  : unsigned_of(a.corners[0]);
    const Wide gaps = unsigned_of(place) - (half + reach);
    WidestAxis best;
    consider(best, 0, gaps.y, 1);
    consider(best, 1, gaps.x, 1);
    consider(best, 2, gaps.z, 1);

    const double enough_squared = enough * absolute(enough);
    Wide faces[3];
    if (is_box(a) && best.widest < enough_squared) {
        faces[0] = cross(axes[1], axes[2]);
        faces[1] = cross(axes[2], axes[0]);
        faces[2] = cross(axes[0], axes[1]);
        const double volume = absolute(dot(faces[0], axes[0]));
        const auto consider_face = [&](int i, double a_half) {
            const double apart = absolute(dot(place, faces[i])) - a_half * volume;
            consider(best, 3 + i, apart - dot(unsigned_of(faces[i]), half), squared(faces[i]));
        };
        consider_face(1, a.half.y);
        consider_face(0, a.half.x);
        consider_face(2, a.half.z);
        if (best.widest < enough_squared) {
            const Wide x = unsigned_of(faces[0]), y = unsigned_of(faces[1]), z = unsigned_of(faces[2]);
            consider_edge(best, 6, axes[0], z * a.half.y + y * a.half.z, place, half);
            consider_edge(best, 9, axes[1], x * a.half.z + z * a.half.x, place, half);
            consider_edge(best, 12, axes[2], y * a.half.x + x * a.half.y, place, half);
        }
    } else if (a.count == 2) {
        consider_edge(best, 6, a.corners[0], {}, place, half);
    }

    static constexpr Wide faces_of_b[] = {{0, 1, 0}, {1, 0, 0}, {0, 0, 1}};
    static constexpr Wide edges_of_b[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    const int index = best.index;
    Wide normal = faces_of_b[index % 3];
    if (index >= 6) {
        normal = unit(cross((is_box(a) ? axes : a.corners)[index / 3 - 2], edges_of_b[index % 3]));
    } else if (index >= 3) {
        normal = unit(faces[index - 3]);
    }
    const double gap = __builtin_copysign(root(absolute(best.widest)), best.widest);
    return {gap, normal * __builtin_copysign(1.0, dot(place, normal) + 0.0)};
}

// Measured from the centre of the smaller box and in multiples of its size, floats are enough.
bool find_middle_of_boxes(const Core& a, Wide place, Wide half, double slack, Wide& middle) {
    const double scale = 1 / (a.size + slack);
    const Four margin = all(slack * scale);
    const auto spread = [scale](Wide v, Four(&parts)[3]) {
        parts[0] = all(v.x * scale), parts[1] = all(v.y * scale), parts[2] = all(v.z * scale);
    };
    Four a_half[3], b_low[3], b_high[3];
    spread(a.half, a_half);
    // Beyond `a` it makes no difference how far `b` goes.
    const Wide limit = Wide{2, 2, 2} * (a.size + slack);
    spread(lower(higher(-half - place, -limit), limit), b_low);
    spread(lower(higher(half - place, -limit), limit), b_high);
    float axes[3][3];
    for (int i = 0; i < 3; ++i) {
        axes[i][0] = static_cast<float>(a.axes[i].x);
        axes[i][1] = static_cast<float>(a.axes[i].y);
        axes[i][2] = static_cast<float>(a.axes[i].z);
    }

    const Four j_signs = {-1, 1, -1, 1};
    const Four k_signs = {-1, -1, 1, 1};
    Moments of_a;
    Moments of_b;
#pragma GCC unroll 3
    for (int i = 0; i < 3; ++i) {
        const int j = (i + 1) % 3;
        const int k = (i + 2) % 3;
        const Four a_j = a_half[j] * j_signs;
        const Four a_k = a_half[k] * k_signs;
        const Four b_j = j_signs < 0 ? b_low[j] : b_high[j];
        const Four b_k = k_signs < 0 ? b_low[k] : b_high[k];
        Stretches a_edges = {-a_half[i], a_half[i]};
        Stretches b_edges = {b_low[i], b_high[i]};
#pragma GCC unroll 3
        for (int wall = 0; wall < 3; ++wall) {
            const Four reach = a_half[wall] + margin;
            clip(a_edges, a_j * axes[j][wall] + a_k * axes[k][wall], axes[i][wall], b_low[wall] - margin,
                 b_high[wall] + margin);
            clip(b_edges, b_j * axes[wall][j] + b_k * axes[wall][k], axes[wall][i], -reach, reach);
        }
        add_stretches(of_a, i, a_edges, a_j, a_k);
        add_stretches(of_b, i, b_edges, b_j, b_k);
    }
    const double weight = sum_of(of_a.weight + of_b.weight);
    if (!(weight > 0)) return false;
    const Wide in_a = total_of(of_a);
    const Wide moment = a.axes[0] * in_a.x + a.axes[1] * in_a.y + a.axes[2] * in_a.z + total_of(of_b);
    middle = place + moment * ((a.size + slack) / weight);
    return true;
}

}  // namespace rondo::geometry
