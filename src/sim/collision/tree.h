// Boxes in a tree whose nodes have eight lanes. It is complete, so it needs no links: lane `l` of node `n` stands for
// node `8 * n + l` of the level below. The boxes lie in the leaves in an order that keeps near ones together.
//
// Moving a box only stretches the nodes above it, and the boxes are sorted again once searches have cost several
// times what sorting does. The tree's shape thus depends on its history, so callers must order what they find.
#pragma once

#include <rondo/collision.h>

#include "base/arena.h"
#include "base/lanes.h"
#include "layout/visit.h"

namespace rondo {

/// Every box lies within this. An empty lane is inside out by as much, so it touches nothing.
inline constexpr float tree_reach = 1e30f;
inline constexpr Bounds no_bounds = {Vec3{1, 1, 1} * tree_reach, Vec3{1, 1, 1} * -tree_reach};

struct alignas(64) TreeNode {
    float sides[3][2][lane_count];  ///< By axis, then low or high.
    int items[lane_count];          ///< In a leaf, entities' indices, or -1.
    CollisionLayers layers;         ///< At least those of all that is below it.
    CollisionLayers masks;
};

struct TreeItem {
    int place;  ///< Its leaf times eight, plus its lane.
    CollisionLayers layers;
    CollisionLayers mask;
};

inline constexpr int max_tree_levels = 11;

struct Tree {
    Arena memory;  ///< Reserved by the first box.
    TreeNode* levels[max_tree_levels] = {};
    TreeItem* items = nullptr;  ///< By an entity's index. Trees share it.
    bool is_2d = false;         ///< Then every box has a Z of zero.
    int capacity = 0;
    int level_count = 0;
    int top = 0;  ///< The level of the root.

    CollisionLayers shared_layers =
        all_collision_layers;  ///< In every box's layers and mask. With any, all pairs meet.

    int count = 0;
    int place_count = 0;    ///< Those of removed boxes are holes until the next sort.
    int sorted_count = 0;   ///< The places that the last whole sort filled. Newcomers follow.
    int settled_count = 0;  ///< `place_count` when it was last settled.

    bool* is_stale = nullptr;  ///< By leaf: whether the nodes above have yet to follow it.
    int* stale = nullptr;
    int stale_count = 0;

    int64_t changes = 0;  ///< Since the last whole sort.
    int64_t work = 0;     ///< The nodes that have been searched since then.
};

constexpr int node_at(int place) { return place >> 3; }
constexpr int lane_at(int place) { return place & 7; }

inline Bounds lane_bounds(const TreeNode& node, int lane) {
    const auto& [x, y, z] = node.sides;
    return {{x[0][lane], y[0][lane], z[0][lane]}, {x[1][lane], y[1][lane], z[1][lane]}};
}

inline void set_lane(TreeNode& node, int lane, const Bounds& bounds) {
    auto& [x, y, z] = node.sides;
    x[0][lane] = bounds.low.x, y[0][lane] = bounds.low.y, z[0][lane] = bounds.low.z;
    x[1][lane] = bounds.high.x, y[1][lane] = bounds.high.y, z[1][lane] = bounds.high.z;
}

inline void mark_stale(Tree& tree, int leaf) {
    tree.stale[tree.stale_count] = leaf;
    tree.stale_count += !tree.is_stale[leaf];
    tree.is_stale[leaf] = true;
}

/// Takes out every box.
void clear_tree(Tree& tree);

/// The item's layers and mask must be set, and stay as they are while it is in the tree.
void add_box(Tree& tree, int item, const Bounds& bounds);
void remove_box(Tree& tree, int item);

/// For a box that has moved by less than its size.
[[gnu::always_inline]] inline void nudge_box(Tree& tree, int item, const Bounds& bounds) {
    const int place = tree.items[item].place;
    const int lane = lane_at(place);
    auto& [x, y, z] = tree.levels[0][node_at(place)].sides;
    x[0][lane] = bounds.low.x, y[0][lane] = bounds.low.y;
    x[1][lane] = bounds.high.x, y[1][lane] = bounds.high.y;
    if (!tree.is_2d) z[0][lane] = bounds.low.z, z[1][lane] = bounds.high.z;
    mark_stale(tree, node_at(place));
    ++tree.changes;
}

void move_box(Tree& tree, int item, const Bounds& bounds);

/// Call it between changes and searches.
void settle_tree(Tree& tree);

/// Reorders whole leaves' worth of places so that near boxes share nodes, with the holes last. Returns how many boxes
/// there are.
int sort_places(Tree& tree, int first, int count);

struct ItemPair {
    int first;
    int second;
};

/// Visits, some at a time, each pair of its boxes that touch and whose layers and masks let them meet.
void visit_tree_pairs(Tree& tree, Visitor<Span<const ItemPair>> visit);

}  // namespace rondo
