// Closed shapes, filled or outlined. Here a polygon's inside is to the left of each edge.
#include <rondo/polygons.h>

#include "render/triangles.h"

namespace rondo {
namespace {

constexpr int most_sides = 4096;

/// From the point of the same index to the next.
struct Edge {
    Vec2 start;
    Vec2 end;
    Vec2 along;
    float length = 0;
};

/// A ring of indices, from which any can be taken out.
struct Link {
    int previous = 0;
    int next = 0;
};

Span<Link> link_ring(Scratch& scratch, int count) {
    const Span<Link> links = push_array<Link>(scratch, count);
    for (int i = 0; i < count; ++i) links[i] = {(i + count - 1) % count, (i + 1) % count};
    return links;
}

void unlink(Span<Link> links, int index) {
    links[links[index].previous].next = links[index].next;
    links[links[index].next].previous = links[index].previous;
}

float signed_area(Span<const Vec2> points) {
    float twice = 0;
    for (int i = 2; i < points.count; ++i) twice += cross(points[i - 1] - points[0], points[i] - points[0]);
    return twice / 2;
}

bool is_convex(Span<const Edge> edges) {
    for (int i = 0; i < edges.count; ++i) {
        if (cross(edges[i].along, edges[(i + 1) % edges.count].along) < -1e-4f) return false;
    }
    return true;
}

/// Where two edges meet once both have moved in by `depth`, though not far beyond `edge`.
Vec2 meeting_point(const Edge& before, const Edge& edge, float depth) {
    const Vec2 inward = perpendicular(before.along);
    const Vec2 moved = edge.start + perpendicular(edge.along) * depth;
    const float rate = dot(edge.along, inward);
    const float gap = depth * (1 - dot(before.along, edge.along)) + dot(before.end - edge.start, inward);
    const float slide = absolute(rate) > 1e-4f ? gap / rate : 0;
    return moved + edge.along * clamp(slide, -4 * depth, edge.length + 4 * depth);
}

/// Each point once the edges have moved in by `depth`. An edge that would turn round shrinks to a point instead.
/// The result is empty if nothing is left.
Span<Vec2> inset(Scratch& scratch, Span<const Edge> edges, float depth) {
    const Span<Link> links = link_ring(scratch, edges.count);
    const auto start_of = [&](int i) { return meeting_point(edges[links[i].previous], edges[i], depth); };
    const bool convex = is_convex(edges);
    int edge = 0;
    for (int left = edges.count, sound = 0; sound < left; edge = links[edge].next) {
        const auto [previous, next] = links[edge];
        const bool has_turned = dot(start_of(next) - start_of(edge), edges[edge].along) < 0;
        // The end of an arm, whose sides never meet ahead of it.
        const bool is_end = cross(edges[previous].along, edges[edge].along) > 0 &&
                            cross(edges[edge].along, edges[next].along) > 0 &&
                            cross(edges[previous].along, edges[next].along) <= 0;
        if (!has_turned || (is_end && !convex)) {
            ++sound;
            continue;
        }
        if (is_end || --left < 3) return {};
        unlink(links, edge);
        sound = 0;
    }
    const Span<Vec2> points = push_array<Vec2>(scratch, edges.count);
    for (int done = 0, i = edge; done < edges.count; ++done) {
        i = (i + 1) % edges.count;
        points[i] = start_of(links[edge].next);
        if (i == links[edge].next) edge = i;
    }
    return signed_area(points) > 0 ? points : Span<Vec2>{};
}

bool is_ear(Span<const Vec2> points, Span<const Link> links, int tip) {
    const Vec2 a = points[links[tip].previous];
    const Vec2 b = points[tip];
    const Vec2 c = points[links[tip].next];
    if (const float turn = cross(b - a, c - b); turn <= 0) return turn == 0;
    for (int i = links[links[tip].next].next; i != links[tip].previous; i = links[i].next) {
        const Vec2 point = points[i];
        if (point == a || point == b || point == c) continue;
        if (cross(b - a, point - a) >= 0 && cross(c - b, point - b) >= 0 && cross(a - c, point - c) >= 0) return false;
    }
    return true;
}

/// Cuts off ears. Where edges cross there may be none, and then any corner will do.
void fill_inside(Scratch& scratch, const Ink& ink, Span<const Vec2> points, bool convex, float coverage) {
    const Span<Link> links = link_ring(scratch, points.count);
    bool takes_any = convex;
    for (int left = points.count, tip = 0, tried = 0; left >= 3; tip = links[tip].next) {
        if (!takes_any && !is_ear(points, links, tip)) {
            takes_any = ++tried == left;
            continue;
        }
        const auto [previous, next] = links[tip];
        add_triangle(ink, {points[previous], coverage}, {points[tip], coverage}, {points[next], coverage});
        unlink(links, tip);
        --left;
        tried = 0;
    }
}

void fill_between(const Ink& ink, Span<const Vec2> outer, float outer_coverage, Span<const Vec2> inner,
                  float inner_coverage) {
    for (int i = 0; i < outer.count; ++i) {
        const int next = (i + 1) % outer.count;
        add_band(ink, {outer[i], outer_coverage}, {inner[i], inner_coverage}, {outer[next], outer_coverage},
                 {inner[next], inner_coverage});
    }
}

/// Fades from `core` to `reach` outside the edges. A sharp corner is cut off, or its fringe would be a long spike.
void add_fringe(const Ink& ink, Span<const Edge> edges, Span<const Vec2> core, float coverage, float reach) {
    const auto outside = [&](const Edge& edge, const Edge& other, Vec2 corner, float turn) {
        const float alike = dot(edge.along, other.along);
        if (alike < 0 && turn > 0) return corner - perpendicular(edge.along) * reach;
        return corner - limit_length(perpendicular(edge.along + other.along) / max(1 + alike, 1e-6f), 4) * reach;
    };
    for (int i = 0; i < edges.count; ++i) {
        const int next = (i + 1) % edges.count;
        const Edge& before = edges[(i + edges.count - 1) % edges.count];
        const Edge& edge = edges[i];
        const float turn = cross(before.along, edge.along);
        const Vec2 start = outside(edge, before, edge.start, turn);
        const Vec2 end = outside(edge, edges[next], edge.end, cross(edge.along, edges[next].along));
        add_triangle(ink, {outside(before, edge, edge.start, turn)}, {start}, {core[i], coverage});
        add_band(ink, {start}, {core[i], coverage}, {end}, {core[next], coverage});
    }
}

Span<const Edge> edges_of(Scratch& scratch, Span<const Vec2> points, bool backward) {
    const Span<Edge> edges = push_array<Edge>(scratch, points.count);
    const auto point = [&](int i) { return points[(backward ? points.count - i : i) % points.count]; };
    for (int i = 0; i < points.count; ++i) {
        edges[i] = {point(i), point(i + 1), normalize(point(i + 1) - point(i)), distance(point(i), point(i + 1))};
    }
    return edges;
}

void draw_closed_shape(const Ink& ink, Span<const Vec2> given, float sort_y, float outline) {
    Scratch scratch;
    const Span<const Vec2> points = distinct_points(scratch, ink, given, true);
    const float area = signed_area(points);
    if (!(absolute(area) > 0)) return;
    const Span<const Edge> edges = edges_of(scratch, points, area < 0);
    float perimeter = 0;
    for (const Edge& edge : edges) perimeter += edge.length;

    const float line_depth = min(outline, ink.pixel) / 2;
    const Span<const Vec2> hole = outline > 0 ? inset(scratch, edges, outline + ink.pixel - line_depth) : Span<Vec2>{};
    // What is thinner than a pixel is drawn fainter instead.
    const float depth = hole.count > 0 ? line_depth : min(absolute(area) / perimeter, ink.pixel / 2);
    const float coverage = min(1.0f, 2 * depth / ink.pixel);
    Span<Vec2> core = inset(scratch, edges, depth);
    if (core.count == 0) {
        core = push_array<Vec2>(scratch, edges.count);
        for (int i = 0; i < edges.count; ++i) core[i] = edges[i].start;
    }

    const SortGroup group(ink.canvas, ink.layer, sort_y);
    add_fringe(ink, edges, core, coverage, ink.pixel - depth);
    if (hole.count == 0) return fill_inside(scratch, ink, core, is_convex(edges), coverage);
    Span<const Vec2> inner_core = inset(scratch, edges, outline - depth);
    if (inner_core.count == 0) inner_core = core;
    fill_between(ink, core, coverage, inner_core, coverage);
    fill_between(ink, inner_core, coverage, hole, 0);
}

/// Points round an ellipse, turned and placed as the viewer sees them.
void trace_ellipse(const Ink& ink, const EllipseDesc& ellipse, float start, float step, Span<Vec2> points) {
    const Vec2 right = from_angle(ellipse.rotation);
    for (int i = 0; i < points.count; ++i) {
        const Vec2 point = from_angle(start + step * static_cast<float>(i)) * ellipse.size / 2;
        points[i] = ellipse.center +
                    (right * point.x + perpendicular(right) * point.y) * Vec2{1, current_view(ink.canvas).y_sign};
    }
}

void draw_around(const Ink& ink, const EllipseDesc& desc, int sides) {
    Scratch scratch;
    const Span<Vec2> points = push_array<Vec2>(scratch, sides);
    trace_ellipse(ink, desc, 0, tau / static_cast<float>(sides), points);
    draw_closed_shape(ink, points, desc.center.y, desc.outline);
}

}  // namespace

void draw_triangle(Canvas& canvas, const TriangleDesc& desc) {
    const Vec2 center = middle_of(desc.corners);
    draw_closed_shape(ink_at(canvas, center, desc.color, desc.layer), desc.corners, center.y, desc.outline);
}

void draw_polygon(Canvas& canvas, const PolygonDesc& desc) {
    Scratch scratch;
    const Span<Vec2> points = push_array<Vec2>(scratch, max(desc.points.count, 0));
    const Vec2 right = from_angle(desc.rotation * current_view(canvas).y_sign);
    for (int i = 0; i < points.count; ++i) {
        points[i] = desc.center + right * desc.points[i].x + perpendicular(right) * desc.points[i].y;
    }
    draw_closed_shape(ink_at(canvas, middle_of(points), desc.color, desc.layer), points, desc.center.y, desc.outline);
}

void draw_regular_polygon(Canvas& canvas, const RegularPolygonDesc& desc) {
    if (!(desc.radius > 0) || desc.sides < 3) return;
    draw_around(
        ink_at(canvas, desc.center, desc.color, desc.layer),
        {.center = desc.center, .size = Vec2{2, 2} * desc.radius, .rotation = desc.rotation, .outline = desc.outline},
        min(desc.sides, most_sides));
}

void draw_ellipse(Canvas& canvas, const EllipseDesc& desc) {
    const Ink ink = ink_at(canvas, desc.center, desc.color, desc.layer);
    const float radius = max(absolute(desc.size.x), absolute(desc.size.y)) / 2;
    // A multiple of four puts a point at each end of both axes.
    draw_around(ink, desc, 4 * count_arc_steps(ink, radius, pi / 2));
}

void draw_pie(Canvas& canvas, const PieDesc& desc) {
    if (!(desc.radius > 0)) return;
    if (absolute(desc.sweep) >= tau)
        return draw_circle(canvas, {desc.center, desc.radius, desc.color, desc.layer, desc.outline});
    const Ink ink = ink_at(canvas, desc.center, desc.color, desc.layer);
    const int steps = count_arc_steps(ink, desc.radius, desc.sweep);
    Scratch scratch;
    const Span<Vec2> points = push_array<Vec2>(scratch, steps + 2);
    trace_ellipse(ink, {desc.center, Vec2{2, 2} * desc.radius}, desc.start, desc.sweep / static_cast<float>(steps),
                  points);
    points[steps + 1] = desc.center;
    draw_closed_shape(ink, points, desc.center.y, desc.outline);
}

}  // namespace rondo
