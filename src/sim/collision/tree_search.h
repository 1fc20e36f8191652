// Finding the boxes of a tree that touch a box, or lie along a path.
#pragma once

#include "sim/collision/tree.h"

namespace rondo {

/// Half of a node's lanes, which every processor can compare at once.
using HalfLanes = float __attribute__((vector_size(16), may_alias));
using HalfMask = int32_t __attribute__((vector_size(16)));

inline const HalfLanes* halves_of(const float (&lanes)[lane_count]) {
    return reinterpret_cast<const HalfLanes*>(lanes);
}
inline HalfLanes lowest(HalfLanes a, HalfLanes b) { return a < b ? a : b; }
inline HalfLanes highest(HalfLanes a, HalfLanes b) { return a > b ? a : b; }

inline unsigned bits_of(HalfMask mask) {
#ifdef __SSE__
    return static_cast<unsigned>(__builtin_ia32_movmskps(reinterpret_cast<HalfLanes>(mask)));
#else
    return static_cast<unsigned>((mask[0] & 1) | (mask[1] & 2) | (mask[2] & 4) | (mask[3] & 8));
#endif
}

inline unsigned touched_lanes(const TreeNode& node, const Bounds& bounds) {
    const auto in_half = [&](int half) {
        const auto along = [&](int axis, float low, float high) {
            return (halves_of(node.sides[axis][0])[half] <= high) & (halves_of(node.sides[axis][1])[half] >= low);
        };
        return bits_of(along(0, bounds.low.x, bounds.high.x) & along(1, bounds.low.y, bounds.high.y) &
                       along(2, bounds.low.z, bounds.high.z));
    };
    return in_half(0) | in_half(1) << 4;
}

/// Most often the answer needs no look at the item, which is seldom in the cache.
inline bool is_in_mask(const Tree& tree, int item, CollisionLayers mask) {
    return (tree.shared_layers & mask) || (tree.items[item].layers & mask);
}

inline constexpr int tree_stack_size = max_tree_levels * lane_count;

/// Calls `visit(item)` for each box that touches the bounds and is in a layer of the mask.
template <class Visit>
void search_tree(Tree& tree, const Bounds& bounds, CollisionLayers mask, Visit visit) {
    if (tree.count == 0) return;
    struct {
        int level;
        int node;
    } stack[tree_stack_size];
    stack[0] = {tree.top, 0};
    for (int depth = 1; depth > 0; ++tree.work) {
        const auto [level, number] = stack[--depth];
        const TreeNode& node = tree.levels[level][number];
        if (!(node.layers & mask)) continue;
        for (unsigned lanes = touched_lanes(node, bounds); lanes; lanes &= lanes - 1) {
            const int lane = __builtin_ctz(lanes);
            if (level > 0) {
                stack[depth++] = {level - 1, number * lane_count + lane};
            } else if (is_in_mask(tree, node.items[lane], mask)) {
                visit(node.items[lane]);
            }
        }
    }
}

/// A box on its way along a line. It is made a little larger than it is, to cover rounding.
struct TreePath {
    struct Axis {
        int entered_side;
        float front;
        float back;
        float entry_scale;
        float exit_scale;
    } axes[3];
};

/// `direction` has unit length.
inline TreePath tree_path(Vec3 centre, Vec3 half, Vec3 direction) {
    const auto along = [](float at, float reach, float heading) -> TreePath::Axis {
        const float ahead = __builtin_copysignf(reach + 1e-5f + (absolute(at) + reach) * 0x1p-21f, heading);
        const float scale = 1 / __builtin_copysignf(max(absolute(heading), 1e-30f), heading);
        return {ahead < 0, at + ahead, at - ahead, scale * (1 - 0x1p-20f), scale * (1 + 0x1p-20f)};
    };
    return {{along(centre.x, half.x, direction.x), along(centre.y, half.y, direction.y),
             along(centre.z, half.z, direction.z)}};
}

/// Those that the path enters within `distance`, and how far along it does.
inline unsigned crossed_lanes(const TreeNode& node, const TreePath& path, float distance, HalfLanes (&entries)[2]) {
    unsigned lanes = 0;
#pragma GCC unroll 2
    for (int half = 0; half < 2; ++half) {
        HalfLanes entry = {};
        HalfLanes exit = entry + distance;
#pragma GCC unroll 3
        for (int axis = 0; axis < 3; ++axis) {
            const auto& [side, front, back, entry_scale, exit_scale] = path.axes[axis];
            entry = highest((halves_of(node.sides[axis][side])[half] - front) * entry_scale, entry);
            exit = lowest((halves_of(node.sides[axis][side ^ 1])[half] - back) * exit_scale, exit);
        }
        entries[half] = entry;
        lanes |= bits_of(entry <= exit) << 4 * half;
    }
    return lanes;
}

/// Calls `visit(item, entry)` for each box that the path enters within `distance`, near ones first. `visit` may
/// shorten the distance.
template <class Visit>
void trace_tree(Tree& tree, const TreePath& path, const float& distance, CollisionLayers mask, Visit visit) {
    if (tree.count == 0) return;
    struct {
        int level;  ///< -1 for a box.
        int number;
        float entry;
    } stack[tree_stack_size];
    stack[0] = {tree.top, 0, 0};
    int steps = 0;
    for (int depth = 1; depth > 0; ++steps) {
        const auto [level, number, entry] = stack[--depth];
        if (entry > distance) continue;
        if (level < 0) {
            if (is_in_mask(tree, number, mask)) visit(number, entry);
            continue;
        }
        const TreeNode& node = tree.levels[level][number];
        if (!(node.layers & mask)) continue;
        HalfLanes entries[2];
        const int first = depth;
        for (unsigned lanes = crossed_lanes(node, path, distance, entries); lanes; lanes &= lanes - 1) {
            const int lane = __builtin_ctz(lanes);
            const float lane_entry = entries[lane / 4][lane % 4];
            if (level > 0) {
                const TreeNode& child = tree.levels[level - 1][number * lane_count + lane];
                __builtin_prefetch(child.sides[0]), __builtin_prefetch(child.sides[1]);
                __builtin_prefetch(child.sides[2]), __builtin_prefetch(child.items);
            }
            int place = depth++;
            for (; place > first && stack[place - 1].entry < lane_entry; --place) stack[place] = stack[place - 1];
            stack[place] = {level - 1, level > 0 ? number * lane_count + lane : node.items[lane], lane_entry};
        }
    }
    tree.work += steps;
}

}  // namespace rondo
