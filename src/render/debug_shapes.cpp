// Lines, boxes and spheres for seeing what is invisible.
#include "render/canvas.h"

namespace rondo {

void draw_debug_line(Canvas& canvas, const DebugLineDesc& desc) {
    View& view = current_view(canvas);
    append(view.lines[desc.on_top], canvas.frame_memory,
           {{{with_y_up(view, desc.from), desc.color}, {with_y_up(view, desc.to), desc.color}}});
}

void draw_debug_box(Canvas& canvas, const DebugBoxDesc& desc) {
    // A corner's number has a bit for each axis, and an edge joins two that differ in one.
    const auto corner = [&](int number) {
        const Vec3 side = {number & 1 ? 0.5f : -0.5f, number & 2 ? 0.5f : -0.5f, number & 4 ? 0.5f : -0.5f};
        return desc.center + with_y_up(current_view(canvas), rotate(side * desc.size, desc.rotation));
    };
    for (int from = 0; from < 8; ++from) {
        for (int bit = 1; bit < 8; bit *= 2) {
            if ((from & bit) == 0) draw_debug_line(canvas, {corner(from), corner(from | bit), desc.color, desc.on_top});
        }
    }
}

void draw_debug_sphere(Canvas& canvas, const DebugSphereDesc& desc) {
    constexpr int segments = 32;
    const auto draw_segment = [&](Vec3 from, Vec3 to) {
        draw_debug_line(canvas, {desc.center + from, desc.center + to, desc.color, desc.on_top});
    };
    Vec2 a = {desc.radius, 0};
    for (int i = 1; i <= segments; ++i) {
        const Vec2 b = from_angle(tau * (i % segments) / segments) * desc.radius;
        draw_segment({a.x, a.y, 0}, {b.x, b.y, 0});
        draw_segment({a.x, 0, a.y}, {b.x, 0, b.y});
        draw_segment({0, a.x, a.y}, {0, b.x, b.y});
        a = b;
    }
}

}  // namespace rondo
