// Containers, which place the widgets that are made while they are in scope.
//
//     UiScope row = ui_row(world, {.anchor = Anchor::Bottom, .width = ui_fraction(0.5f), .gap = 12});
//
// Lengths are in canvas units. Whatever is in no container is placed on the canvas by its anchor.
#pragma once

#include <rondo/canvas.h>
#include <rondo/ui_theme.h>

namespace rondo {

/// Tells apart what a label cannot: the widgets of a loop, or one whose label changes. It is text or a whole number.
struct UiKey {
    uint64_t hash = 0;

    constexpr UiKey() = default;
    constexpr UiKey(const char* text) : hash(detail::hash_name(text)) {}
    template <class Number>
    requires requires(Number number) { number % 2; }
    constexpr UiKey(Number number) : hash(static_cast<uint64_t>(number) ^ 0x9e3779b97f4a7c15) {}
};

/// A width or a height: a number of units, or what one of the functions below gives. Left out, it fits the
/// content, unless the container stretches it.
struct UiSize {
    enum class Kind { Automatic, Units, Content, Fraction, Fill };
    static constexpr float unlimited = 1e9f;

    Kind kind = Kind::Automatic;
    float amount = 0;
    float least = 0;
    float most = unlimited;

    constexpr UiSize() = default;
    constexpr UiSize(float units) : kind(Kind::Units), amount(units) {}
    constexpr UiSize(Kind how, float how_much, float at_least, float at_most)
        : kind(how), amount(how_much), least(at_least), most(at_most) {}
};

/// As large as its content, within limits.
constexpr UiSize ui_fit(float least = 0, float most = UiSize::unlimited) {
    return {UiSize::Kind::Content, 0, least, most};
}

/// A part of the room inside its container, or of the canvas, within limits.
constexpr UiSize ui_fraction(float fraction, float least = 0, float most = UiSize::unlimited) {
    return {UiSize::Kind::Fraction, fraction, least, most};
}

/// A share of the room that its siblings leave.
constexpr UiSize ui_fill(float weight = 1) { return {UiSize::Kind::Fill, weight, 0, UiSize::unlimited}; }

/// An `Anchor`, or none.
struct UiAnchor {
    Anchor point = Anchor::TopLeft;
    bool is_set = false;

    constexpr UiAnchor() = default;
    constexpr UiAnchor(Anchor anchor) : point(anchor), is_set(true) {}
};

/// `Automatic` is `Stretch` across a column, `Center` across a row, and `Start` along both. Along a container,
/// `Stretch` spreads the children from end to end.
enum class UiAlign { Automatic, Start, Center, End, Stretch };

/// The first fields of every descriptor of the UI.
#define RONDO_UI_FIELDS                                                                                    \
    UiKey key = {};       /* Identifies it in place of its label. */                                       \
    UiAnchor anchor = {}; /* Takes it out of its row or column, to this point of that box. */              \
    Vec2 offset = {};     /* Moves it from its place, with Y down. */                                      \
    UiSize width = {};                                                                                     \
    UiSize height = {};                                                                                    \
    bool disabled = false;          /* It is dimmed and takes no input, and so is all that it contains. */ \
    const UiStyle* style = nullptr; /* In place of the theme's. It is copied. */

struct UiBoxDesc {
    RONDO_UI_FIELDS
    UiEdges padding = -1;                  ///< A negative one is the style's.
    float gap = -1;                        ///< A negative one is the theme's.
    UiAlign align = UiAlign::Automatic;    ///< Of the children, across the direction in which they follow each other.
    UiAlign justify = UiAlign::Automatic;  ///< Along that direction.
    bool horizontal = false;               ///< Makes a panel, a modal or a scroll area a row.
    bool pointer_only = false;             ///< Keys and pads pass it by: for buttons that show during play.
    const UiTheme* theme = nullptr;        ///< For it and all that it contains. It is copied.
};

namespace detail {

enum class UiBoxKind { Row, Column, Panel, Modal, Scroll };

RONDO_API int open_ui_box(World& world, detail::UiBoxKind kind, const char* label, const UiBoxDesc& desc);
RONDO_API void close_ui_box(World& world, int box);

}  // namespace detail

/// A container, which ends with the variable that holds it.
struct [[nodiscard]] UiScope {
    World& world;
    const int box;

    UiScope(World& of, int opened) : world(of), box(opened) {}
    UiScope(const UiScope&) = delete;
    ~UiScope() { detail::close_ui_box(world, box); }

    /// Always true, so that `if (UiScope row = ui_row(world)) { ... }` gives it a block of its own.
    explicit operator bool() const { return true; }
};

inline UiScope ui_row(World& world, const UiBoxDesc& desc = {}) {
    return {world, detail::open_ui_box(world, detail::UiBoxKind::Row, "", desc)};
}

inline UiScope ui_column(World& world, const UiBoxDesc& desc = {}) {
    return {world, detail::open_ui_box(world, detail::UiBoxKind::Column, "", desc)};
}

/// A column on a background, under its title unless that is empty.
inline UiScope ui_panel(World& world, const char* title = "", const UiBoxDesc& desc = {}) {
    return {world, detail::open_ui_box(world, detail::UiBoxKind::Panel, title, desc)};
}

/// A panel in the middle of the canvas, over all that came before it, wherever it is called. Nothing else takes
/// input while it shows, and afterwards the focus returns to where it was.
inline UiScope ui_modal(World& world, const char* title, const UiBoxDesc& desc = {}) {
    return {world, detail::open_ui_box(world, detail::UiBoxKind::Modal, title, desc)};
}

/// A column that scrolls when its content is taller than its height, or than there is room for. `name` is not shown.
inline UiScope ui_scroll(World& world, const char* name, const UiBoxDesc& desc = {}) {
    return {world, detail::open_ui_box(world, detail::UiBoxKind::Scroll, name, desc)};
}

struct UiListDesc {
    RONDO_UI_FIELDS
    float row_height = 0;  ///< Of every row. 0 is the height of the theme's item.
    int scroll_to = -1;    ///< A row to bring into view.
};

namespace detail {

RONDO_API int open_ui_list(World& world, const char* name, int count, const UiListDesc& desc);
/// Ends the open row and begins the first one to be made after `row`. Returns its number, or -1.
RONDO_API int next_ui_row(World& world, int list, int row);

}  // namespace detail

struct [[nodiscard]] UiList {
    struct Iterator {
        const UiScope& scope;
        int row;

        int operator*() const { return row; }
        void operator++() { row = detail::next_ui_row(scope.world, scope.box, row); }
        bool operator!=(const Iterator& other) const { return row != other.row; }
    };

    UiScope scope;

    Iterator begin() const { return {scope, detail::next_ui_row(scope.world, scope.box, -1)}; }
    Iterator end() const { return {scope, -1}; }
};

/// A scrolling list of any length. The loop runs only for the rows near the view, each in a row with its own key:
///
///     for (int i : ui_list(world, "Saves", game.saves.count, {.height = 300})) {
///         if (ui_item(world, game.saves[i].name, {.selected = i == game.chosen})) game.chosen = i;
///     }
inline UiList ui_list(World& world, const char* name, int count, const UiListDesc& desc = {}) {
    return {{world, detail::open_ui_list(world, name, count, desc)}};
}

/// Empty room along the current row or column. By default it takes all that is left.
RONDO_API void ui_space(World& world, UiSize size = ui_fill());

/// A thin line across the current row or column.
RONDO_API void ui_divider(World& world);

}  // namespace rondo
