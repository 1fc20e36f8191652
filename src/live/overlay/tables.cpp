#include "base/watch.h"
#include "live/overlay/panels.h"

namespace rondo::overlay {
namespace {

struct TableRow {
    const char* name;
    const char* value;
};

/// `corner` is the top left one, or with `from_right` the top right.
void draw_table(Pen& pen, Vec2 corner, bool from_right, Span<const TableRow> rows) {
    if (rows.count == 0) return;
    Vec2 widths;
    for (const TableRow& row : rows) widths = max(widths, Vec2{width_of(row.name), width_of(row.value)});
    // In steps, so that the panel does not shiver with every digit.
    const Vec2 size = {round_up((widths.x + widths.y + 52) / 32) * 32,
                       static_cast<float>(rows.count) * line_height + 16};
    if (from_right) corner.x -= size.x;
    draw_panel(pen, corner, size);
    Vec2 at = corner + Vec2{14, 8 + line_height / 2};
    for (const TableRow& row : rows) {
        write(pen, row.name, at, quiet_color);
        write(pen, row.value, at + Vec2{widths.x + 20, 0}, text_color);
        at.y += line_height;
    }
}

}  // namespace

void draw_watches(Pen& pen, float top) {
    const Span<const WatchedValue> values = watched_values();
    const Span<TableRow> rows = push_array<TableRow>(pen.scratch, values.count);
    for (int i = 0; i < rows.count; ++i) rows[i] = {values[i].name.text, values[i].text.text};
    draw_table(pen, {pen.size.x - margin, top}, true, rows);
}

void draw_help(Pen& pen, float top) {
    static constexpr TableRow keys[] = {{"F1", "Show or hide this"},
                                        {"F2", "Open or close the debug menu"},
                                        {"F3", "Show or hide the performance HUD"},
                                        {"F5", "Restart; press twice if all is well"},
                                        {"F6", "Pause, or resume from here"},
                                        {"F7, F8", "Step back or forward; hold to scrub, with Shift for speed"},
                                        {"F9", "Mark a loop's start, then its end; again to stop"}};
    draw_table(pen, {margin, top}, false, keys);
}

}  // namespace rondo::overlay
