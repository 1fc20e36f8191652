// Triangles in the stream of quads. Those inside a shape meet exactly, and a fringe one pixel wide fades its edge.
#pragma once

#include <rondo/scratch.h>

#include "render/canvas.h"

namespace rondo {

/// What one shape is drawn with.
struct Ink {
    Canvas& canvas;
    Color color;
    int layer;
    float pixel;  ///< The size of one where the shape is, in the view's units.
};

Ink ink_at(Canvas& canvas, Vec2 center, Color color, int layer);

struct InkedPoint {
    Vec2 position = {};
    float coverage = 0;
};

void add_triangle(const Ink& ink, InkedPoint a, InkedPoint b, InkedPoint c);

/// Fills from one side to the other.
void add_band(const Ink& ink, InkedPoint from_a, InkedPoint from_b, InkedPoint to_a, InkedPoint to_b);

/// How many straight pieces make an arc that looks round.
int count_arc_steps(const Ink& ink, float radius, float sweep);

/// A copy without the points that cannot be told from the one before. It is empty if any is not finite.
Span<Vec2> distinct_points(Scratch& scratch, const Ink& ink, Span<const Vec2> points, bool closed);

/// The middle of the box around the points.
Vec2 middle_of(Span<const Vec2> points);

}  // namespace rondo
