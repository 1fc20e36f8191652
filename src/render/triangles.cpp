#include "render/triangles.h"

namespace rondo {

// A triangle's corners take the place of a quad's centre, its size, and its rotation and second source. Its first
// source is this mark, which is no shape's radius, with seven bits of coverage for each corner.
static constexpr uint32_t triangle_mark = 0xff800000;

// How far a chord may be from its arc, in pixels.
static constexpr float arc_tolerance = 0.05f;

Ink ink_at(Canvas& canvas, Vec2 center, Color color, int layer) {
    const View& view = current_view(canvas);
    const float depth = view.has_perspective ? distance(view.eye, Vec3{center.x, center.y, 0}) : 1;
    return {canvas, color, layer, depth / view.pixels_per_unit};
}

void add_triangle(const Ink& ink, InkedPoint a, InkedPoint b, InkedPoint c) {
    if (cross(b.position - a.position, c.position - a.position) == 0) return;
    const auto bits = [](InkedPoint point) { return static_cast<uint32_t>(round_nearest(point.coverage * 127)); };
    QuadLane& lane = plain_lane(ink.canvas, ink.layer);
    *lane.cursor++ = {
        a.position,
        b.position,
        c.position.x,
        ink.color,
        {triangle_mark | bits(a) | bits(b) << 7 | bits(c) << 14, __builtin_bit_cast(uint32_t, c.position.y)}};
    lane.needs |= detail::needs_edges;
}

void add_band(const Ink& ink, InkedPoint from_a, InkedPoint from_b, InkedPoint to_a, InkedPoint to_b) {
    add_triangle(ink, from_a, from_b, to_a);
    add_triangle(ink, from_b, to_b, to_a);
}

int count_arc_steps(const Ink& ink, float radius, float sweep) {
    // In this order, `min` and `max` turn a NaN into a bound.
    const float per_radian = min(80.0f, max(2.0f, square_root(radius / ink.pixel / (8 * arc_tolerance))));
    return max(static_cast<int>(round_up(min(tau, absolute(sweep)) * per_radian)), 1);
}

Span<Vec2> distinct_points(Scratch& scratch, const Ink& ink, Span<const Vec2> points, bool closed) {
    if (points.count <= 0 || !(ink.pixel > 0 && ink.pixel < 1e30f)) return {};
    const auto are_apart = [&](Vec2 a, Vec2 b) { return distance(a, b) > ink.pixel / 64; };
    Span<Vec2> kept = {push_array<Vec2>(scratch, points.count).items, 0};
    for (const Vec2 point : points) {
        if (!__builtin_isfinite(dot(point, point))) return {};
        if (kept.count == 0 || are_apart(point, kept[kept.count - 1])) kept.items[kept.count++] = point;
    }
    while (closed && kept.count > 1 && !are_apart(kept[0], kept[kept.count - 1])) --kept.count;
    return kept;
}

Vec2 middle_of(Span<const Vec2> points) {
    if (points.count <= 0) return {};
    Vec2 low = points[0];
    Vec2 high = low;
    for (const Vec2 point : points) {
        low = min(low, point);
        high = max(high, point);
    }
    return (low + high) / 2;
}

}  // namespace rondo
