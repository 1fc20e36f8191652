// Colliders and contacts as debug lines.
#include <rondo/collision_debug.h>

#include "render/canvas.h"
#include "sim/collision/colliders.h"
#include "sim/collision/terrain/terrain.h"

namespace rondo {
namespace {

constexpr Color one_way_color = rgb(0xffffff);
constexpr Color contact_color = rgb(0xff2040);
constexpr int top_layer = 1'000'000;
constexpr Vec3 world_axes[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};

Color color_of(const Collider& collider) {
    if (collider.one_way) return one_way_color;
    switch (collider.kind) {
        case ColliderKind::Trigger: return rgb(0xffe020);
        case ColliderKind::Pushable: return rgb(0xff7810);
        case ColliderKind::Dynamic: return rgb(0x20f060);
        case ColliderKind::Kinematic: return rgb(0xe040ff);
        default: return rgb(0x1060ff);
    }
}

struct Pen {
    Canvas& canvas;
    Vec3 origin;
    Color color;
    bool is_on_top = false;
};

/// In 3D, what a model hides shows faintly. In 2D a line of one pixel would be lost in the art.
void line(const Pen& pen, Vec3 from, Vec3 to) {
    from += pen.origin;
    to += pen.origin;
    if (const View& view = current_view(pen.canvas); !view.is_3d) {
        return draw_line(pen.canvas, {xy(from), xy(to), 2 / view.pixels_per_unit, pen.color, top_layer});
    }
    if (!pen.is_on_top) draw_debug_line(pen.canvas, {from, to, pen.color, false});
    draw_debug_line(pen.canvas, {from, to, fade(pen.color, pen.is_on_top ? 1 : 0.2f), true});
}

/// Half a circle, from `centre + start` through `centre + middle`.
void arc(const Pen& pen, Vec3 centre, Vec3 start, Vec3 middle) {
    constexpr int segments = 12;
    const auto point = [&](int i) {
        const Vec2 way = from_angle(pi * static_cast<float>(i) / segments);
        return centre + start * way.x + middle * way.y;
    };
    for (int i = 0; i < segments; ++i) line(pen, point(i), point(i + 1));
}

/// A sphere or a circle is a capsule of no length.
void outline_round(const Pen& pen, Vec3 half, float radius, bool is_flat) {
    const Vec3 along = half == Vec3{} ? world_axes[1] : normalize(half);
    const Vec3 across = normalize(cross(along, world_axes[absolute(along.z) < 0.9f ? 2 : 0]));
    const Vec3 sides[2] = {across * radius, cross(along, across) * radius};
    constexpr float signs[] = {-1, 1};
    for (const float sign : signs) {
        for (int i = 0; i < (is_flat ? 1 : 2); ++i) {
            arc(pen, half * sign, sides[i], along * (radius * sign));
            line(pen, sides[i] * sign - half, sides[i] * sign + half);
            if (!is_flat) arc(pen, half * sign, sides[0], i == 0 ? sides[1] : -sides[1]);
        }
    }
}

void outline_box(const Pen& pen, const Vec3 (&axes)[3], Vec3 half, int corner_count) {
    // A corner's number has a bit for each axis, and an edge joins two that differ in one.
    const auto corner = [&](int number) {
        return axes[0] * (number & 1 ? half.x : -half.x) + axes[1] * (number & 2 ? half.y : -half.y) +
               axes[2] * (number & 4 ? half.z : -half.z);
    };
    for (int from = 0; from < corner_count; ++from) {
        for (int bit = 1; bit < corner_count; bit *= 2) {
            if ((from & bit) == 0) line(pen, corner(from), corner(from | bit));
        }
    }
}

void outline(Pen pen, const Convex& convex) {
    pen.origin += convex.centre;
    switch (convex.kind) {
        case ConvexKind::Sphere:
        case ConvexKind::Circle: return outline_round(pen, {}, convex.radius, is_2d(convex.kind));
        case ConvexKind::Capsule:
        case ConvexKind::Capsule2D: return outline_round(pen, convex.half, convex.radius, is_2d(convex.kind));
        case ConvexKind::AlignedBox: return outline_box(pen, world_axes, convex.half, 8);
        case ConvexKind::TurnedBox: return outline_box(pen, convex.axes, convex.half, 8);
        case ConvexKind::AlignedRect: return outline_box(pen, world_axes, convex.half, 4);
        case ConvexKind::Edge: return line(pen, convex.points[0], convex.points[1]);
        case ConvexKind::Triangle:
            for (int i = 0; i < 3; ++i) line(pen, convex.corners[i], convex.corners[(i + 1) % 3]);
            return;
        case ConvexKind::Polygon:
            for (int i = 0; i < convex.point_count; ++i) {
                line(pen, convex.points[i], convex.points[(i + 1) % convex.point_count]);
            }
    }
}

/// A cube around what the view looks at, which reaches this many of its diagonals to each side.
Bounds surroundings(const View& view, float diagonals) {
    const float reach = diagonals * view.height * length(view.pixels) / view.pixels.y;
    const Vec3 focus =
        view.has_perspective ? view.eye - view.backward * (view.height / (2 * view.half_size.y)) : view.eye;
    // Without perspective there is no telling how far off the subject is.
    const Vec3 far_end = view.has_perspective ? focus : focus - view.backward * view.far_plane;
    const Vec3 near_end = view.has_perspective ? focus : focus - view.backward * view.near_plane;
    const Vec3 margin = {reach, reach, reach};
    return {min(near_end, far_end) - margin, max(near_end, far_end) + margin};
}

/// The arrow points toward the one that gives way, so up from a floor.
void mark_contact(Canvas& canvas, const World& world, const Contact& contact) {
    const View& view = current_view(canvas);
    const Collider* own = get_component<Collider>(world, contact.entity);
    const Collider* other = get_component<Collider>(world, contact.other);
    const float size = 0.06f * view.height;
    const Vec3 arrow = contact.normal * (own && other && own->kind > other->kind ? -size : size);
    const Vec3 barb = cross(arrow, view.backward) * 0.15f;
    const Pen pen = {canvas, contact.point, contact_color, true};
    for (const Vec3 axis : world_axes) line(pen, axis * (size * -0.2f), axis * (size * 0.2f));
    line(pen, {}, arrow);
    line(pen, arrow * 0.75f + barb, arrow);
    line(pen, arrow * 0.75f - barb, arrow);
}

}  // namespace

void draw_colliders(Canvas& canvas, const World& world) {
    const View& view = current_view(canvas);
    if (view.y_sign < 0) panic("draw_colliders needs a view of the world: call it before begin_screen");
    // Distant triangles would be a blur, and there may be millions.
    const Bounds for_pieces = surroundings(view, 0.55f);
    const Bounds for_shapes = view.has_perspective ? surroundings(view, 4) : for_pieces;
    const auto draw_one = [&](const PlacedCollider& placed) {
        const Vec3 shown = interpolated_transform(world, placed.entity, tick_fraction(canvas)).position;
        const Pen pen = {canvas, shown - world_position(world, placed.entity), color_of(placed.collider)};
        if (placed.convex) return outline(pen, *placed.convex);
        visit_pieces(*placed.terrain, for_pieces, [&](const TerrainPiece& piece) {
            outline({canvas, pen.origin, piece.name.one_way ? one_way_color : pen.color}, piece.convex);
        });
    };
    visit_colliders(world, for_shapes, false, {.triggers = true}, draw_one);
    visit_colliders(world, for_shapes, true, {.triggers = true}, draw_one);
    for (const Contact& contact : contacts(world)) {
        const Vec3 nearest = clamp(contact.point, for_shapes.low, for_shapes.high);
        if (view.is_3d ? nearest == contact.point : xy(nearest) == xy(contact.point))
            mark_contact(canvas, world, contact);
    }
}

}  // namespace rondo
