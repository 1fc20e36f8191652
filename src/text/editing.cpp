// Measuring, and what a text field asks.
#include <float.h>

#include "text/layout.h"

namespace rondo {
namespace {

/// In ems: how wide a selected line is that has nothing in it, and the widest crack between boxes that touch.
constexpr float empty_line_width = 0.25f;
constexpr float widest_crack = 1.0f / 256;

bool has_size(const TextDesc& desc) { return desc.text && desc.size > 0 && desc.size <= FLT_MAX; }

float line_height(const TextLayout& layout) { return line_height(layout.fonts.typefaces[0]->metrics); }

/// After its last grapheme, where the next one of that direction would go.
float caret_at_end(const TextLayout& layout, const TextLine& line) {
    return line.cell_count > 0 ? cells_of(layout, line)[line.cell_count - 1].after : 0;
}

/// Adds a box to those of one line, which are in order from the left, and joins it with those that it touches.
void add_box(Span<SelectionBox>& boxes, float left, float right) {
    int first = boxes.count;
    while (first > 0 && boxes[first - 1].top_left.x + boxes[first - 1].size.x + widest_crack >= left) --first;
    int end = first;
    for (; end < boxes.count && boxes[end].top_left.x - widest_crack <= right; ++end) {
        left = min(left, boxes[end].top_left.x);
        right = max(right, boxes[end].top_left.x + boxes[end].size.x);
    }
    __builtin_memmove(boxes.items + first + 1, boxes.items + end, sizeof(SelectionBox) * (boxes.count - end));
    boxes.count += first + 1 - end;
    boxes[first] = {{left, 0}, {right - left, 0}};
}

}  // namespace

Vec2 measure_text(const TextDesc& desc) {
    return has_size(desc) ? lay_out_text(desc, desc.size).box * desc.size : Vec2{};
}

Vec2 text_caret(const TextDesc& desc, int offset) {
    if (!has_size(desc)) return {};
    const TextLayout layout = lay_out_text(desc, desc.size);
    int index = layout.lines.count - 1;
    while (index > 0 && layout.lines[index].start > offset) --index;
    const TextLine& line = layout.lines[index];
    float x = caret_at_end(layout, line);
    for (const TextCell& cell : cells_of(layout, line)) {
        if (offset < line.end && cell.offset <= max(offset, 0)) x = cell.before;
    }
    return (line_corner(layout, index) + Vec2{x, 0}) * desc.size;
}

int text_offset_at(const TextDesc& desc, Vec2 point) {
    if (!has_size(desc)) return 0;
    const TextLayout layout = lay_out_text(desc, desc.size);
    // Two lines meet halfway between their middles.
    const float y = point.y / desc.size - (line_height(layout) - layout.line_step) / 2;
    int index = layout.lines.count - 1;
    while (index > 0 && !(layout.line_step * index <= y)) --index;
    const TextLine& line = layout.lines[index];
    // Far from the line, every caret would be equally far once rounded.
    const float x = clamp(point.x / desc.size - line_corner(layout, index).x, 0.0f, line.width);

    // The end of a wrapped line is the start of the next, and its caret is there.
    int nearest = line.is_wrapped ? line.start : line.end;
    float least = line.is_wrapped ? FLT_MAX : absolute(caret_at_end(layout, line) - x);
    for (const TextCell& cell : cells_of(layout, line)) {
        if (absolute(cell.before - x) < least) {
            least = absolute(cell.before - x);
            nearest = cell.offset;
        }
    }
    return nearest;
}

Span<SelectionBox> text_selection(Scratch& scratch, const TextDesc& desc, int from, int to) {
    if (!has_size(desc)) return {};
    if (from > to) return text_selection(scratch, desc, to, from);
    const TextLayout layout = lay_out_text(desc, desc.size);
    const auto is_selected = [&](int offset) { return offset >= from && offset < to; };
    int most = layout.lines.count;
    for (const TextCell& cell : layout.cells) most += is_selected(cell.offset);

    Span<SelectionBox> all = {push_array<SelectionBox>(scratch, most).items, 0};
    for (int index = 0; index < layout.lines.count; ++index) {
        const TextLine& line = layout.lines[index];
        Span<SelectionBox> boxes = {all.end(), 0};
        for (const TextCell& cell : cells_of(layout, line)) {
            if (!is_selected(cell.offset) || cell.before == cell.after) continue;
            add_box(boxes, min(cell.before, cell.after), max(cell.before, cell.after));
        }
        if (line.cell_count == 0 && is_selected(line.start) && index + 1 < layout.lines.count) {
            const float left = -empty_line_width * layout.flush[line.is_right_to_left];
            add_box(boxes, left, left + empty_line_width);
        }
        for (SelectionBox& box : boxes) {
            box = {(line_corner(layout, index) + box.top_left) * desc.size,
                   Vec2{box.size.x, line_height(layout)} * desc.size};
        }
        all.count += boxes.count;
    }
    return all;
}

}  // namespace rondo
