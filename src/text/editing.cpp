#include <rondo/text.h>

#include "text/boundaries.h"
#include "text/font.h"

namespace rondo {

Vec2 measure_text(const TextDesc& desc) {
    if (!desc.text || !(desc.size > 0)) return {};
    Typeface& typeface = find_typeface(desc.font);
    const char* text = desc.text;
    float width = measure_line(typeface, text);
    while (*text++ == '\n') width = max(width, measure_line(typeface, text));
    return Vec2{width, typeface_metrics(typeface).line_height * count_lines(desc.text)} * desc.size;
}

FontMetrics font_metrics(Font font, float size) {
    const TypefaceMetrics metrics = typeface_metrics(find_typeface(font));
    return {metrics.ascent * size, (metrics.line_height - metrics.ascent) * size};
}

Vec2 text_caret(const TextDesc& desc, int offset) {
    Typeface& typeface = find_typeface(desc.font);
    Vec2 pen;
    for (const char* text = desc.text; *text && text < desc.text + offset;) {
        if (*text == '\n') pen = {0, pen.y + typeface_metrics(typeface).line_height};
        pen.x += next_glyph(typeface, text).advance;
    }
    return pen * desc.size;
}

int text_offset_at(const TextDesc& desc, Vec2 point) {
    int offset = 0;
    for (; desc.text[offset]; offset = next_grapheme(desc.text, offset)) {
        if (text_caret(desc, offset).x + text_caret(desc, next_grapheme(desc.text, offset)).x > 2 * point.x) break;
    }
    return offset;
}

Span<SelectionBox> text_selection(Scratch& scratch, const TextDesc& desc, int from, int to) {
    const Span<SelectionBox> boxes = push_array<SelectionBox>(scratch, 1);
    const Vec2 start = text_caret(desc, min(from, to));
    boxes[0] = {start, {text_caret(desc, max(from, to)).x - start.x, measure_text(desc).y}};
    return boxes;
}

}  // namespace rondo
