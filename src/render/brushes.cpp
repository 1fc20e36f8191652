// Clips and blend modes. A change of either ends every run, so that no quad has to carry them.
#include <rondo/log.h>

#include "render/canvas.h"

namespace rondo {

static void take_brush(Canvas& canvas, const Brush& brush) {
    close_lanes(canvas);
    View& view = current_view(canvas);
    view.brush = &(push<Brush>(canvas.frame_memory) = brush);
    if (!view.shows_entities) view.entity_brush = view.brush;
}

/// Narrows a span of pixels to those between two edges. A NaN leaves none.
static void narrow_pixels(int& first, int& count, float low, float high, float side) {
    const int end = min(first + count, static_cast<int>(high > 0 ? pixel_edge(min(high, side)) : 0));
    first = max(first, static_cast<int>(low < side ? pixel_edge(max(low, 0.0f)) : side));
    count = max(end - first, 0);
}

void push_clip(Canvas& canvas, const ClipDesc& desc) {
    const View& view = current_view(canvas);
    const Vec2 half = max(desc.size, {}) / 2;
    const Vec2 corners[] = {{half.x, -half.y}, {-half.x, half.y}, half};
    Vec2 low = to_pixels(view, desc.center - half);
    Vec2 high = low;
    for (const Vec2 corner : corners) {
        const Vec2 pixel = to_pixels(view, desc.center + corner);
        low = min(low, pixel);
        high = max(high, pixel);
    }
    Brush brush = {view.brush->clip, view.brush->blend, view.brush};
    narrow_pixels(brush.clip.x, brush.clip.width, low.x, high.x, view.pixels.x);
    narrow_pixels(brush.clip.y, brush.clip.height, low.y, high.y, view.pixels.y);
    take_brush(canvas, brush);
}

void pop_clip(Canvas& canvas) {
    const Brush& brush = *current_view(canvas).brush;
    if (!brush.outer) panic("pop_clip: this view has no clip; call push_clip first, after the view's begin_ call");
    take_brush(canvas, {brush.outer->clip, brush.blend, brush.outer->outer});
}

void set_blend_mode(Canvas& canvas, BlendMode mode) {
    if (mode < BlendMode::Normal || mode > BlendMode::Screen) {
        panic("set_blend_mode: %d is not a BlendMode", static_cast<int>(mode));
    }
    const Brush& brush = *current_view(canvas).brush;
    if (mode != brush.blend) take_brush(canvas, {brush.clip, mode, brush.outer});
}

}  // namespace rondo
