// A tree of boxes over things that never move in their own space.
#pragma once

#include "base/arena.h"
#include "formats/mesh_data.h"

namespace rondo {

struct BoxedItem {
    PointBounds box;
    int index = 0;
};

struct HierarchyNode {
    PointBounds box;
    int first = 0;  ///< A leaf's first item, or the first of two children.
    int count = 0;  ///< Zero unless it is a leaf.
};

using Hierarchy = Span<const HierarchyNode>;

inline constexpr int max_hierarchy_depth = 80;

/// Puts `items` in the order in which the leaves count them.
Hierarchy build_hierarchy(Arena& arena, Span<BoxedItem> items);

constexpr bool boxes_touch(const PointBounds& a, const PointBounds& b) {
    return a.low.x <= b.high.x && b.low.x <= a.high.x && a.low.y <= b.high.y && b.low.y <= a.high.y &&
           a.low.z <= b.high.z && b.low.z <= a.high.z;
}

/// Calls `visit(item)` for the items of each leaf that touches the box.
template <class Visit>
void visit_leaves_in(Hierarchy tree, const PointBounds& box, Visit visit) {
    int waiting[max_hierarchy_depth];
    waiting[0] = 0;
    for (int count = tree.count > 0; count > 0;) {
        const HierarchyNode& node = tree.items[waiting[--count]];
        if (!boxes_touch(node.box, box)) continue;
        for (int i = 0; i < node.count; ++i) visit(node.first + i);
        if (node.count > 0) continue;
        waiting[count++] = node.first + 1;
        waiting[count++] = node.first;
    }
}

/// The same for a box of this half size that goes from `origin` to `origin + motion * limit`, nearest leaves first.
/// The visitor may lower `limit`. Rounding never loses a leaf that is reached just at it.
template <class Visit>
void visit_leaves_along(Hierarchy tree, Vec3 origin, Vec3 half, Vec3 motion, const float& limit, Visit visit) {
    constexpr float margin = 1.00001f;
    const auto reciprocal = [](float speed) { return 1 / (absolute(speed) < 1e-20f ? 1e-20f : speed); };
    const Vec3 rate = {reciprocal(motion.x), reciprocal(motion.y), reciprocal(motion.z)};
    struct Entry {
        int node;
        float time;
    };
    const auto enter = [&](int node) {
        const PointBounds& box = tree.items[node].box;
        const Vec3 a = (box.low - origin - half) * rate;
        const Vec3 b = (box.high - origin + half) * rate;
        const Vec3 in = min(a, b);
        const Vec3 out = max(a, b);
        const float time = max(max(in.x, in.y), max(in.z, 0.0f));
        return Entry{time <= min(min(out.x, out.y), out.z) * margin ? node : -1, time};
    };
    if (tree.count == 0) return;
    Entry waiting[max_hierarchy_depth];
    waiting[0] = enter(0);
    for (int count = waiting[0].node == 0; count > 0;) {
        const Entry entry = waiting[--count];
        if (entry.time > limit * margin) continue;
        const HierarchyNode& node = tree.items[entry.node];
        for (int i = 0; i < node.count; ++i) visit(node.first + i);
        if (node.count > 0) continue;
        const Entry first = enter(node.first);
        const Entry second = enter(node.first + 1);
        const bool in_order = first.time <= second.time;
        waiting[count] = in_order ? second : first;
        count += waiting[count].node >= 0;
        waiting[count] = in_order ? first : second;
        count += waiting[count].node >= 0;
    }
}

}  // namespace rondo
