#include "sim/ui/tree.h"

#include <string.h>

#include "sim/ui/parts.h"

namespace rondo {

/// The slot that holds the key, or the empty one where it would go. A slot is a node's index plus one.
static int& slot_for(const UiTree& tree, uint64_t key) {
    for (uint64_t probe = key;; ++probe) {
        int& slot = tree.slots.items[probe & static_cast<uint64_t>(tree.slots.count - 1)];
        if (slot == 0 || tree.nodes[slot - 1].key == key) return slot;
    }
}

UiNode* find_node(const UiTree& tree, uint64_t key) {
    return key && tree.counts->nodes > 0 ? node_at(tree, slot_for(tree, key) - 1) : nullptr;
}

void index_node(const UiTree& tree, const UiNode& node) {
    if (&node == tree.nodes) memset(tree.slots.items, 0, sizeof(int) * static_cast<size_t>(tree.slots.count));
    if (node.key) slot_for(tree, node.key) = index_of(tree, node) + 1;
}

void index_nodes(const UiTree& tree) {
    for (const UiNode& node : tree) index_node(tree, node);
}

bool is_inside(const UiTree& tree, const UiNode& node, const UiNode& container) {
    const UiNode* around = parent_of(tree, node);
    while (around && around != &container) around = parent_of(tree, *around);
    return around;
}

UiNode* scroll_around(const UiTree& tree, const UiNode& node) {
    UiNode* around = parent_of(tree, node);
    while (around && !is_scroll_area(*around)) around = parent_of(tree, *around);
    return around;
}

static bool stops_pointer(const UiTree& tree, const UiNode& node) {
    if (node.kind == UiKind::Box) return style_of(tree, node).normal.fill.a > 0;
    return node.kind <= UiKind::Scroll || node.kind >= UiKind::Button;
}

static void find_front(const UiTree& tree, UiNode& node, Vec2 point, UiNode*& front) {
    const bool is_under = contains(overlap(node.box, node.clip), point);
    if (node.kind == UiKind::Modal || (is_under && stops_pointer(tree, node))) front = &node;
    for (UiNode& child : children_of(tree, node)) find_front(tree, child, point, front);
    if (is_under && contains(scroll_bar(tree, node), point)) front = &node;
}

UiNode* node_under(const UiTree& tree, Vec2 point) {
    UiNode* front = nullptr;
    visit_roots(tree, [&](UiNode& root) { find_front(tree, root, point, front); });
    return front;
}

}  // namespace rondo
