// Anti-aliased shapes that are made of triangles. The conventions are those of draw_2d.h. An angle is from the
// right, counter-clockwise as the viewer sees it. An `outline` is the width of a line just inside the edge; 0 fills.
#pragma once

#include <rondo/canvas.h>

namespace rondo {

struct TriangleDesc {
    Vec2 corners[3] = {};
    Color color = {};
    int layer = 0;
    float outline = 0;
};

RONDO_API void draw_triangle(Canvas& canvas, const TriangleDesc& desc);

/// It may be concave, and go round either way, but its edges should not cross.
struct PolygonDesc {
    Span<const Vec2> points = {};  ///< From `center`.
    Vec2 center = {};
    float rotation = 0;
    Color color = {};
    int layer = 0;
    float outline = 0;
};

RONDO_API void draw_polygon(Canvas& canvas, const PolygonDesc& desc);

/// With no rotation, a corner points right.
struct RegularPolygonDesc {
    Vec2 center = {};
    float radius = 0.5f;  ///< To the corners.
    int sides = 6;
    float rotation = 0;
    Color color = {};
    int layer = 0;
    float outline = 0;
};

RONDO_API void draw_regular_polygon(Canvas& canvas, const RegularPolygonDesc& desc);

struct EllipseDesc {
    Vec2 center = {};
    Vec2 size = {1, 1};
    float rotation = 0;
    Color color = {};
    int layer = 0;
    float outline = 0;
};

RONDO_API void draw_ellipse(Canvas& canvas, const EllipseDesc& desc);

/// A slice of a circle.
struct PieDesc {
    Vec2 center = {};
    float radius = 0.5f;
    float start = 0;
    float sweep = pi / 2;  ///< Negative goes clockwise.
    Color color = {};
    int layer = 0;
    float outline = 0;
};

RONDO_API void draw_pie(Canvas& canvas, const PieDesc& desc);

enum class LineJoin {
    Round,
    Miter,  ///< Comes to a point, unless that would be more than twice the line's width from the corner.
    Bevel,
};

enum class LineCap {
    Round,
    Flat,    ///< Stops at the end.
    Square,  ///< Goes on for half the width.
};

/// Part of a circle's outline.
struct ArcDesc {
    Vec2 center = {};
    float radius = 0.5f;  ///< To the outer edge.
    float start = 0;
    float sweep = pi / 2;  ///< Negative goes clockwise.
    float width = 0;       ///< Never drawn thinner than a pixel, so 0 is a hairline.
    Color color = {};
    int layer = 0;
    LineCap cap = LineCap::Flat;
};

RONDO_API void draw_arc(Canvas& canvas, const ArcDesc& desc);

/// One line through all the points. Its segments do not overlap where they join, so it may be translucent.
struct PolylineDesc {
    Span<const Vec2> points = {};
    float width = 0;  ///< Never drawn thinner than a pixel, so 0 is a hairline.
    Color color = {};
    int layer = 0;
    LineJoin join = LineJoin::Round;
    LineCap cap = LineCap::Round;
    bool closed = false;  ///< Joins the last point to the first.
};

RONDO_API void draw_polyline(Canvas& canvas, const PolylineDesc& desc);

}  // namespace rondo
