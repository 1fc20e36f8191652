// Polylines and arcs, as a strip from one rib across the line to the next.
#include <rondo/polygons.h>

#include "render/triangles.h"

namespace rondo {
namespace {

// In halves of the line's width.
constexpr float longest_miter = 4;

struct Rib {
    Vec2 center;
    Vec2 left;  ///< To the edge, in halves of the line's width.
    Vec2 right;
    float coverage = 1;
};

struct Stroke {
    const Ink& ink;
    float half_width;
    bool has_begun = false;
    Rib first = {};
    InkedPoint last[4] = {};  ///< From the left fringe to the right.
};

void add_rib(Stroke& stroke, const Rib& rib) {
    const float core = stroke.half_width - stroke.ink.pixel / 2;
    const float rim = stroke.half_width + stroke.ink.pixel / 2;
    const InkedPoint points[] = {{rib.center + rib.left * rim},
                                 {rib.center + rib.left * core, rib.coverage},
                                 {rib.center + rib.right * core, rib.coverage},
                                 {rib.center + rib.right * rim}};
    for (int i = 0; stroke.has_begun && i < 3; ++i) {
        add_band(stroke.ink, stroke.last[i], stroke.last[i + 1], points[i], points[i + 1]);
    }
    for (int i = 0; i < 4; ++i) stroke.last[i] = points[i];
    if (!stroke.has_begun) stroke.first = rib;
    stroke.has_begun = true;
}

/// `along` is the way that the line goes. Its start has a `side` of -1, and its end 1.
void add_cap(Stroke& stroke, Vec2 point, Vec2 along, float side, LineCap cap) {
    const Vec2 left = perpendicular(along);
    if (cap == LineCap::Round) {
        const int steps = count_arc_steps(stroke.ink, stroke.half_width, pi / 2);
        for (int i = 0; i <= steps; ++i) {
            const Vec2 turn =
                from_angle(pi / 2 * static_cast<float>(side > 0 ? i : steps - i) / static_cast<float>(steps));
            const Vec2 out = along * (side * turn.y);
            add_rib(stroke, {point, out + left * turn.x, out - left * turn.x});
        }
        return;
    }
    const Vec2 end = cap == LineCap::Square ? point + along * (side * stroke.half_width) : point;
    const Vec2 half_pixel = along * (stroke.ink.pixel / 2);
    add_rib(stroke, {end - half_pixel, left, -left, side > 0 ? 1.0f : 0.0f});
    add_rib(stroke, {end + half_pixel, left, -left, side > 0 ? 0.0f : 1.0f});
}

/// `room` is how much of the two segments the inside of the corner may take.
void add_join(Stroke& stroke, Vec2 point, Vec2 before, Vec2 after, float room, LineJoin join) {
    const float turn = arc_tangent(cross(before, after), dot(before, after));
    const float inward = turn > 0 ? 1 : -1;
    const auto add_sides = [&](Vec2 inner, Vec2 outer) {
        add_rib(stroke, turn > 0 ? Rib{point, inner, outer} : Rib{point, outer, inner});
    };
    const Vec2 first = perpendicular(before) * inward;
    const Vec2 last = perpendicular(after) * inward;
    const Vec2 miter = (first + last) / max(1 + dot(before, after), 1e-6f);
    const bool turns_back = dot(before, after) < -0.9999f;
    // Without room the segments keep their square ends, and overlap.
    const bool fits = !turns_back && absolute(dot(miter, before)) * (stroke.half_width + stroke.ink.pixel / 2) <= room;
    const bool is_slight = (length(miter) - 1) * stroke.half_width < stroke.ink.pixel / 16;
    const bool is_pointed = !turns_back && (is_slight || (join == LineJoin::Miter && length(miter) <= longest_miter));
    if (fits && is_pointed) return add_sides(miter, -miter);

    const Vec2 inner = fits ? miter : Vec2{};
    if (!fits) add_sides(first, -first);
    add_sides(inner, -first);
    if (is_pointed) add_sides(inner, -miter);
    const int steps = join == LineJoin::Round && !is_pointed ? count_arc_steps(stroke.ink, stroke.half_width, turn) : 1;
    for (int i = 1; i < steps; ++i)
        add_sides(inner, rotate(-first, turn * static_cast<float>(i) / static_cast<float>(steps)));
    add_sides(inner, -last);
    if (!fits) add_sides(last, -last);
}

}  // namespace

void draw_polyline(Canvas& canvas, const PolylineDesc& desc) {
    const Vec2 middle = middle_of(desc.points);
    const Ink ink = ink_at(canvas, middle, desc.color, desc.layer);
    Scratch scratch;
    const Span<const Vec2> points = distinct_points(scratch, ink, desc.points, desc.closed);
    const int count = points.count;
    if (count == 0 || (count == 1 && desc.cap == LineCap::Flat)) return;
    const bool closed = desc.closed && count > 2;
    const auto segment = [&](int i) { return count == 1 ? Vec2{1, 0} : points[(i + 1) % count] - points[i % count]; };
    // A segment shares its length between the joins at its ends.
    const auto room_in = [&](int i) { return length(segment(i)) / (closed || (i > 0 && i < count - 2) ? 2.0f : 1.0f); };

    const SortGroup group(canvas, desc.layer, middle.y);
    Stroke stroke = {ink, max(ink.pixel, desc.width) / 2};
    if (!closed) add_cap(stroke, points[0], normalize(segment(0)), -1, desc.cap);
    for (int i = 1; i < (closed ? count + 1 : count - 1); ++i) {
        add_join(stroke, points[i % count], normalize(segment(i - 1)), normalize(segment(i)),
                 min(room_in(i - 1), room_in(i)), desc.join);
    }
    if (closed) return add_rib(stroke, stroke.first);
    add_cap(stroke, points[count - 1], normalize(segment(count - 2)), 1, desc.cap);
}

void draw_arc(Canvas& canvas, const ArcDesc& desc) {
    if (!(desc.radius > 0 && absolute(desc.sweep) > 0)) return;
    const Ink ink = ink_at(canvas, desc.center, desc.color, desc.layer);
    const float y_sign = current_view(canvas).y_sign;
    const float sweep = clamp(desc.sweep, -tau, tau) * y_sign;
    const float start = desc.start * y_sign + min(sweep, 0.0f);
    const int steps = count_arc_steps(ink, desc.radius, sweep);
    Stroke stroke = {ink, max(ink.pixel, min(desc.width, desc.radius)) / 2};
    const float radius = max(desc.radius - stroke.half_width, 0.0f);
    const bool closed = absolute(sweep) == tau;

    const SortGroup group(canvas, desc.layer, desc.center.y);
    for (int i = 0; i <= steps; ++i) {
        const Vec2 out = from_angle(start + absolute(sweep) * static_cast<float>(i) / static_cast<float>(steps));
        const Vec2 point = desc.center + out * radius;
        if (closed || (i > 0 && i < steps)) {
            add_rib(stroke, i < steps ? Rib{point, -out, out} : stroke.first);
        } else {
            add_cap(stroke, point, perpendicular(out), i == 0 ? -1 : 1, desc.cap);
        }
    }
}

}  // namespace rondo
