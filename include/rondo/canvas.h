// A frame is a list of views, drawn one over another. It starts with a view through the world's
// camera, and each `begin_` call starts another. Within a view, models and entities come first; then
// sprites, shapes and text, from the lowest layer up, and within a layer in the order of the calls.
#pragma once

#include <rondo/camera.h>
#include <rondo/color.h>
#include <rondo/ticks.h>

namespace rondo {

/// A point of a box, as the viewer sees it.
enum class Anchor { TopLeft, Top, TopRight, Left, Center, Right, BottomLeft, Bottom, BottomRight };

RONDO_API void begin_2d(Canvas& canvas, const Camera2D& camera = {});

/// Sprites, shapes and text lie on the plane Z = 0, and models in front of it hide them.
RONDO_API void begin_3d(Canvas& canvas, const Camera3D& camera = {});

/// A view in canvas units, from the top left with Y down: for scores and menus. Images and text
/// stay upright, and a positive rotation still turns counter-clockwise.
RONDO_API void begin_screen(Canvas& canvas);

/// Shows the world's entities in the current view, which is from `begin_2d` or `begin_3d`. A frame that never
/// calls it for the screen shows them in its first view.
RONDO_API void draw_entities(Canvas& canvas, const World& world);

// Clips, the blend mode and sorting belong to the current view: the next one starts without them.

struct ClipDesc {
    Vec2 center = {};
    Vec2 size = {1, 1};
};

/// Until `pop_clip`, sprites, shapes and text show only inside this box and the clips around it. It keeps the
/// pixels whose centres it holds, which are those that a plain `draw_rect` of it fills. In a view that is turned
/// or 3D, it is the upright box of the screen that holds its corners.
RONDO_API void push_clip(Canvas& canvas, const ClipDesc& desc);
RONDO_API void pop_clip(Canvas& canvas);

/// How a colour meets what is under it. In each mode, opacity scales the effect.
enum class BlendMode {
    Normal,
    Add,       ///< For fire and light.
    Multiply,  ///< Darkens; white changes nothing.
    Screen,    ///< Lightens, but more gently than `Add`; black changes nothing.
};

/// For the sprites, shapes and text that follow, on any layer.
RONDO_API void set_blend_mode(Canvas& canvas, BlendMode mode);

/// Orders this layer by the Y of each thing's `center`, with what is higher further back. Ties keep the order of
/// the calls. Call it before drawing on the layer.
RONDO_API void sort_layer_by_y(Canvas& canvas, int layer);

/// The size of the frame in canvas units.
RONDO_API Vec2 canvas_size(const Canvas& canvas);

/// The colour behind everything in this frame, or in the current target.
RONDO_API void set_background(Canvas& canvas, Color color);

/// How far this frame is from the tick before the last (0) to the last (1). Drawing
/// `mix(previous, current, tick_fraction(canvas))` keeps motion smooth at any frame rate.
RONDO_API float tick_fraction(const Canvas& canvas);

/// The game time at that point between the ticks, for animation that is a function of time.
inline float elapsed_seconds(const World& world, const Canvas& canvas) {
    return elapsed_seconds(world) - (1 - tick_fraction(canvas)) * tick_seconds(world);
}

}  // namespace rondo
