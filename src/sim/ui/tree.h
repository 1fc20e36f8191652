// The widgets of one tick, laid out: what is drawn, and what the next tick's input is tested against.
#pragma once

#include <rondo/ui.h>

namespace rondo {

struct UiBox {
    Vec2 low = {};  ///< The top left.
    Vec2 high = {};
};

constexpr Vec2 size_of(UiBox box) { return box.high - box.low; }
constexpr Vec2 center_of(UiBox box) { return (box.low + box.high) / 2; }
constexpr bool is_empty(UiBox box) { return box.high.x <= box.low.x || box.high.y <= box.low.y; }
constexpr UiBox overlap(UiBox a, UiBox b) { return {max(a.low, b.low), min(a.high, b.high)}; }
constexpr UiBox inset(UiBox box, UiEdges edges) {
    return {box.low + Vec2{edges.left, edges.top}, box.high - Vec2{edges.right, edges.bottom}};
}
constexpr bool contains(UiBox box, Vec2 point) {
    return point.x >= box.low.x && point.x < box.high.x && point.y >= box.low.y && point.y < box.high.y;
}

/// Axis 0 is X, and 1 is Y.
constexpr float& along(Vec2& vector, int axis) { return axis ? vector.y : vector.x; }
constexpr float along(const Vec2& vector, int axis) { return axis ? vector.y : vector.x; }

/// Those from `Button` on take input.
enum class UiKind : uint8_t {
    // clang-format off
    Box, Panel, Modal, Scroll, Label, Image, Divider, Progress,
    Button, Toggle, Slider, Choice, TextField, Binding,
    // clang-format on
};

/// A number from 0 to 1 on its way to a target. A frame between two ticks works out where it is from `before`.
struct UiMotion {
    float before = 0;
    float now = 0;
    float target = 0;
};

struct UiScrolling {
    float offset = 0;
    float target = 0;
    float velocity = 0;
    float range = 0;     ///< The largest offset.
    float row_step = 0;  ///< From one row of a list to the next.
};

/// It has no padding, whose stray bytes would count as changes in history.
struct UiNode {
    uint64_t key = 0;   ///< Zero for one that keeps nothing from tick to tick.
    uint64_t name = 0;  ///< The hash of the game's own key, if it gave one.
    Image image = {};
    ImageRegion region = {};
    Color color = {};

    int parent = -1;  ///< Always an earlier node.
    int first_child = -1;
    int next_sibling = -1;
    int layer = 0;  ///< Each modal starts a higher one, and only the highest takes input.
    int label = 0;  ///< These two are offsets in the tree's text.
    int text = 0;
    int theme = 0;
    int style = 0;
    int index = -1;  ///< The number of a list's row, or of a choice's option.
    int count = 0;   ///< Of a list's rows, or of a choice's options.

    UiBox box = {};
    UiBox clip = {};
    float text_size = 0;
    float wrap_width = 0;
    float control_width = 0;
    float value_width = 0;  ///< Of the number beside a track.
    float value = 0;        ///< How full a track is.
    UiScrolling scroll = {};
    UiMotion hover = {};
    UiMotion press = {};
    UiMotion focus = {};
    UiMotion presence = {};  ///< How far a toggle is on, or a modal has appeared.

    UiKind kind = UiKind::Box;
    uint8_t axis = 1;        ///< Along which its children follow each other.
    uint8_t text_align = 0;  ///< In halves: 0 is left, and 2 is right.
    bool is_new = true;
    bool is_list_row = false;
    bool is_disabled = false;
    bool is_pointer_only = false;
    bool is_focusable = false;
    bool keeps_shape = false;
    bool shows_hint = false;
    bool shows_caret = false;
    bool wants_focus = false;
};

static_assert(sizeof(UiNode) == offsetof(UiNode, wants_focus) + 1 && offsetof(UiNode, kind) % 4 == 0);

inline constexpr int max_ui_styles = 256;
inline constexpr int max_ui_themes = 8;
inline constexpr int debug_menu_layer = 1 << 24;

struct UiCounts {
    int nodes = 0;
    int text = 0;
    int styles = 0;
    int themes = 0;
    int top_layer = 0;
};

struct UiTree {
    UiCounts* counts = nullptr;
    UiTheme* themes = nullptr;
    UiStyle* styles = nullptr;
    UiNode* nodes = nullptr;
    char* text = nullptr;
    Span<int> slots;  ///< Nodes by key. It is made anew in each tick, and is in no snapshot.

    UiNode* begin() const { return nodes; }
    UiNode* end() const { return nodes + counts->nodes; }
};

inline UiNode* node_at(const UiTree& tree, int index) { return index < 0 ? nullptr : tree.nodes + index; }
inline int index_of(const UiTree& tree, const UiNode& node) { return static_cast<int>(&node - tree.nodes); }
inline UiNode* parent_of(const UiTree& tree, const UiNode& node) { return node_at(tree, node.parent); }
inline const UiStyle& style_of(const UiTree& tree, const UiNode& node) { return tree.styles[node.style]; }
inline const UiTheme& theme_of(const UiTree& tree, const UiNode& node) { return tree.themes[node.theme]; }
inline const char* label_of(const UiTree& tree, const UiNode& node) { return tree.text + node.label; }
inline const char* text_of(const UiTree& tree, const UiNode& node) { return tree.text + node.text; }

/// A panel or a modal is one while its content overflows it.
constexpr bool is_scroll_area(const UiNode& node) { return node.kind == UiKind::Scroll || node.scroll.range > 0; }

constexpr bool takes_input(const UiNode& node) { return node.kind >= UiKind::Button && !node.is_disabled; }

struct UiChildren {
    struct Iterator {
        UiNode* nodes;
        int index;

        UiNode& operator*() const { return nodes[index]; }
        void operator++() { index = nodes[index].next_sibling; }
        bool operator!=(const Iterator& other) const { return index != other.index; }
    };

    Iterator first;

    Iterator begin() const { return first; }
    Iterator end() const { return {first.nodes, -1}; }
};

inline UiChildren children_of(const UiTree& tree, const UiNode& node) { return {{tree.nodes, node.first_child}}; }

/// Null for a key of zero, and for one that is not there.
UiNode* find_node(const UiTree& tree, uint64_t key);
void index_node(const UiTree& tree, const UiNode& node);
void index_nodes(const UiTree& tree);

bool is_inside(const UiTree& tree, const UiNode& node, const UiNode& container);

/// The nearest scroll area or list around a node, or null.
UiNode* scroll_around(const UiTree& tree, const UiNode& node);

/// Calls `visit` with each node that has no parent, from the back to the front.
template <class Visit>
void visit_roots(const UiTree& tree, Visit visit) {
    for (int layer = 0, next = 0; layer < INT32_MAX; layer = next) {
        next = INT32_MAX;
        for (UiNode& node : tree) {
            if (node.parent >= 0) continue;
            if (node.layer == layer) visit(node);
            if (node.layer > layer) next = min(next, node.layer);
        }
    }
}

/// The front one that stops the pointer there, or null. It may be disabled, or just a background.
UiNode* node_under(const UiTree& tree, Vec2 point);

}  // namespace rondo
