// Keeping a tree fit to search as its boxes come, move and go.
#include "base/os.h"
#include "sim/collision/tree_search.h"
#include "sim/entities/collider_marks.h"

namespace rondo {
namespace {

constexpr int64_t places_under(int level) { return int64_t{lane_count} << 3 * level; }

void reserve_tree(Tree& tree) {
    const auto nodes_in = [&](int level) { return static_cast<size_t>(tree.capacity / places_under(level) + 1); };
    // One more than the root can need, so that its bounds are ready for when it gets a parent.
    for (tree.level_count = 2; places_under(tree.level_count - 2) < tree.capacity;) ++tree.level_count;
    size_t node_count = 0;
    for (int level = 0; level < tree.level_count; ++level) node_count += nodes_in(level);
    const size_t listed = nodes_in(0) + 1;
    tree.memory = reserve_arena(node_count * sizeof(TreeNode) + listed * (sizeof(int) + sizeof(bool)), "collision");
    // Committed whole, but only the pages that boxes reach are ever touched.
    if (!commit_pages(tree.memory.base, tree.memory.capacity)) panic("the system is out of memory");
    TreeNode* next = reinterpret_cast<TreeNode*>(tree.memory.base);
    for (int level = 0; level < tree.level_count; next += nodes_in(level++)) tree.levels[level] = next;
    prefer_large_pages_when_crowded(tree.levels[0], nodes_in(0) * sizeof(TreeNode));
    tree.stale = reinterpret_cast<int*>(next);
    tree.is_stale = reinterpret_cast<bool*>(tree.stale + listed);
}

/// Empties the nodes that begin at this place.
void open_nodes(const Tree& tree, int place) {
    for (int level = 0; level < tree.level_count && place % places_under(level) == 0; ++level) {
        TreeNode& node = tree.levels[level][place / places_under(level)];
        for (int lane = 0; lane < lane_count; ++lane) set_lane(node, lane, no_bounds);
        for (int& item : node.items) item = -1;
        node.layers = node.masks = 0;
    }
}

template <class Choose>
float extreme_of(const float (&lanes)[lane_count], Choose choose) {
    const HalfLanes four = choose(halves_of(lanes)[0], halves_of(lanes)[1]);
    const HalfLanes two = choose(four, __builtin_shufflevector(four, four, 2, 3, 2, 3));
    return choose(two, __builtin_shufflevector(two, two, 1, 1, 1, 1))[0];
}

void fit_lane(TreeNode& parent, int lane, const TreeNode& node) {
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; ++axis) {
        parent.sides[axis][0][lane] = extreme_of(node.sides[axis][0], [](auto a, auto b) { return lowest(a, b); });
        parent.sides[axis][1][lane] = extreme_of(node.sides[axis][1], [](auto a, auto b) { return highest(a, b); });
    }
    parent.layers |= node.layers;
    parent.masks |= node.masks;
}

/// The list of stale leaves becomes that of their parents, and so on up.
void refit(Tree& tree) {
    for (tree.top = 0; places_under(tree.top) < tree.place_count;) ++tree.top;
    // Many are quicker to go through in the order of memory.
    if (const int leaf_count = node_at(tree.place_count - 1) + 1; tree.stale_count > leaf_count / 4) {
        tree.stale_count = 0;
        for (int leaf = 0; leaf < leaf_count; ++leaf)
            tree.stale[tree.stale_count] = leaf, tree.stale_count += tree.is_stale[leaf];
    }
    for (int level = 0; level <= tree.top; ++level) {
        const Span<const int> nodes = {tree.stale, tree.stale_count};
        for (const int node : nodes) {
            tree.is_stale[node] = false;
            fit_lane(tree.levels[level + 1][node_at(node)], lane_at(node), tree.levels[level][node]);
        }
        tree.stale_count = 0;
        if (level == tree.top) break;
        for (const int node : nodes) mark_stale(tree, node_at(node));
    }
}

bool do_bounds_touch(const Bounds& a, const Bounds& b) {
    return a.low.x <= b.high.x && b.low.x <= a.high.x && a.low.y <= b.high.y && b.low.y <= a.high.y &&
           a.low.z <= b.high.z && b.low.z <= a.high.z;
}

void forget_stale(Tree& tree) {
    while (tree.stale_count > 0) tree.is_stale[tree.stale[--tree.stale_count]] = false;
}

void sort_all(Tree& tree) {
    forget_stale(tree);
    tree.place_count = sort_places(tree, 0, static_cast<int>(align_up(tree.place_count, lane_count)));
    for (int level = 1; level < tree.level_count; ++level) {
        for (int64_t first = 0; first < tree.place_count; first += places_under(level)) {
            TreeNode& node = tree.levels[level][first / places_under(level)];
            for (int lane = 0; lane < lane_count; ++lane) set_lane(node, lane, no_bounds);
            node.layers = node.masks = 0;
        }
    }
    for (int place = 0; place < tree.place_count; place += lane_count) mark_stale(tree, node_at(place));
    tree.sorted_count = tree.settled_count = tree.place_count;
    tree.changes = tree.work = 0;
}

/// Sorts those under each node that newcomers have just filled, so a trickle of them never makes a long plain list.
void sort_newcomers(Tree& tree) {
    for (int64_t place = tree.settled_count; place < tree.place_count;) {
        const auto first_under = [&](int level) { return place - place % places_under(level); };
        const auto is_filled = [&](int level) {
            return first_under(level) >= tree.sorted_count &&
                   first_under(level) + places_under(level) <= tree.place_count;
        };
        int level = 1;
        while (is_filled(level + 1)) ++level;
        const int first = static_cast<int>(first_under(level));
        const int count = static_cast<int>(places_under(level));
        if (is_filled(level)) {
            sort_places(tree, first, count);
            for (int leaf = node_at(first); leaf < node_at(first + count); ++leaf) mark_stale(tree, leaf);
        }
        place = first + count;
    }
    tree.settled_count = tree.place_count;
}

bool is_worth_sorting(const Tree& tree) {
    const int64_t count = tree.count;
    const int64_t strays = tree.place_count - tree.sorted_count + (tree.place_count - count);
    if (strays > count / 2 + lane_count) return true;
    // Sorting costs about as much as searching three nodes for each box.
    return tree.changes > count / 16 && (tree.work > 16 * count || tree.changes > 256 * count);
}

}  // namespace

void clear_tree(Tree& tree) {
    forget_stale(tree);
    tree.shared_layers = all_collision_layers;
    tree.count = tree.place_count = tree.sorted_count = tree.settled_count = 0;
    tree.changes = tree.work = 0;
}

void add_box(Tree& tree, int item, const Bounds& bounds) {
    if (!tree.memory.base) reserve_tree(tree);
    if (tree.place_count == tree.capacity) sort_all(tree);
    const int place = tree.items[item].place = tree.place_count++;
    open_nodes(tree, place);
    TreeNode& leaf = tree.levels[0][node_at(place)];
    set_lane(leaf, lane_at(place), bounds);
    leaf.items[lane_at(place)] = item;
    leaf.layers |= tree.items[item].layers;
    leaf.masks |= tree.items[item].mask;
    tree.shared_layers &= tree.items[item].layers & tree.items[item].mask;
    mark_stale(tree, node_at(place));
    ++tree.count;
    ++tree.changes;
}

void remove_box(Tree& tree, int item) {
    const int place = tree.items[item].place;
    TreeNode& leaf = tree.levels[0][node_at(place)];
    set_lane(leaf, lane_at(place), no_bounds);
    leaf.items[lane_at(place)] = -1;
    mark_stale(tree, node_at(place));
    --tree.count;
}

void move_box(Tree& tree, int item, const Bounds& bounds) {
    const int place = tree.items[item].place;
    const int leaf = node_at(place);
    if (do_bounds_touch(bounds, lane_bounds(tree.levels[0][leaf], lane_at(place))) ||
        do_bounds_touch(bounds, lane_bounds(tree.levels[1][node_at(leaf)], lane_at(leaf)))) {
        return nudge_box(tree, item, bounds);
    }
    // One that jumps away would stretch its leaf across the world.
    remove_box(tree, item);
    add_box(tree, item, bounds);
}

void settle_tree(Tree& tree) {
    if (is_worth_sorting(tree)) sort_all(tree);
    if (tree.stale_count == 0) return;
    sort_newcomers(tree);
    refit(tree);
}

}  // namespace rondo
