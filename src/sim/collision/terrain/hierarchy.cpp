#include "sim/collision/terrain/hierarchy.h"

#include <algorithm>

namespace rondo {
namespace {

constexpr int leaf_size = 4;

/// From here on a node is cut by count, which ends within 32 more levels however the boxes lie.
constexpr int deepest_cut_by_place = max_hierarchy_depth - 34;

Vec3 centre_of(const BoxedItem& item) { return item.box.low / 2 + item.box.high / 2; }

/// Cuts them across the longest side of their centres, and says how many come first.
int cut(Span<BoxedItem> items, int depth) {
    PointBounds centres;
    for (const BoxedItem& item : items) grow(centres, centre_of(item));
    const Vec3 size = centres.high - centres.low;
    const auto axis = size.x >= max(size.y, size.z) ? &Vec3::x : size.y >= size.z ? &Vec3::y : &Vec3::z;
    const float middle = centres.low.*axis / 2 + centres.high.*axis / 2;
    const auto is_low = [&](const BoxedItem& item) { return centre_of(item).*axis < middle; };
    const int count = static_cast<int>(std::partition(items.begin(), items.end(), is_low) - items.begin());
    return count == 0 || count == items.count || depth >= deepest_cut_by_place ? items.count / 2 : count;
}

void build(Arena& arena, HierarchyNode* nodes, HierarchyNode& node, Span<BoxedItem> all, int first, int count,
           int depth) {
    if (count <= leaf_size) {
        node = {.box = {}, .first = first, .count = count};
        for (int i = first; i < first + count; ++i) {
            grow(node.box, all[i].box.low);
            grow(node.box, all[i].box.high);
        }
        return;
    }
    const int low_count = cut({all.items + first, count}, depth);
    HierarchyNode* children = push_array<HierarchyNode>(arena, 2).items;
    build(arena, nodes, children[0], all, first, low_count, depth + 1);
    build(arena, nodes, children[1], all, first + low_count, count - low_count, depth + 1);
    node.box = {min(children[0].box.low, children[1].box.low), max(children[0].box.high, children[1].box.high)};
    node.first = static_cast<int>(children - nodes);
}

}  // namespace

Hierarchy build_hierarchy(Arena& arena, Span<BoxedItem> items) {
    if (items.count == 0) return {};
    HierarchyNode& root = push<HierarchyNode>(arena);
    build(arena, &root, root, items, 0, items.count, 0);
    return {&root, static_cast<int>(reinterpret_cast<HierarchyNode*>(arena.base + arena.used) - &root)};
}

}  // namespace rondo
