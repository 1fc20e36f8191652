// Sprites, shapes and text. Sizes are in the units of the view; rotations are in radians,
// counter-clockwise, about the centre; and a higher layer covers a lower one.
#pragma once

#include <rondo/assets.h>
#include <rondo/canvas.h>

namespace rondo {

/// Part of an image, in pixels from its top left. An empty one means the whole image.
struct ImageRegion {
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;
};

struct SpriteDesc {
    Image image = {};
    Vec2 center = {};
    Vec2 size = {1, 1};
    float rotation = 0;
    Color color = {};  ///< Multiplies the image.
    int layer = 0;
    ImageRegion region = {};
    bool flip_x = false;
    bool flip_y = false;
};

RONDO_API void draw_sprite(Canvas& canvas, const SpriteDesc& desc);

/// One value for each sprite of a bulk call: a plain array, or one field of an array of structs.
template <class T>
struct Column {
    const T* first = nullptr;
    int stride = 0;

    constexpr Column() = default;
    constexpr Column(const T* values) : first(values), stride(sizeof(T)) {}
    /// `{game.stars.items, &Star::position}`
    template <class Row>
    constexpr Column(const Row* rows, T Row::*field) : first(rows ? &(rows->*field) : nullptr), stride(sizeof(Row)) {}
};

/// What differs between the sprites of a bulk call. An empty column takes the shared value.
struct SpriteColumns {
    int count = 0;
    Column<Vec2> centers = {};
    Column<Vec2> sizes = {};
    Column<float> rotations = {};
    Column<Color> colors = {};
};

/// Draws many sprites of one image. Its loop is in the engine, so it is fast in an unoptimised game too.
RONDO_API void draw_sprites(Canvas& canvas, const SpriteDesc& shared, const SpriteColumns& columns);

/// A plain upright rectangle has hard edges, so that neighbours meet without a seam. Every other
/// shape is anti-aliased.
struct RectDesc {
    Vec2 center = {};
    Vec2 size = {1, 1};
    float rotation = 0;
    Color color = {};
    int layer = 0;
    float outline = 0;  ///< The width of a line just inside the edge; 0 fills the shape.
    float corner_radius = 0;
};

RONDO_API void draw_rect(Canvas& canvas, const RectDesc& desc);

struct CircleDesc {
    Vec2 center = {};
    float radius = 0.5f;
    Color color = {};
    int layer = 0;
    float outline = 0;  ///< The width of a line just inside the edge; 0 fills the shape.
};

RONDO_API void draw_circle(Canvas& canvas, const CircleDesc& desc);

/// A line has round ends.
struct LineDesc {
    Vec2 from = {};
    Vec2 to = {};
    float width = 0;  ///< Never drawn thinner than a pixel, so 0 is a hairline.
    Color color = {};
    int layer = 0;
};

RONDO_API void draw_line(Canvas& canvas, const LineDesc& desc);

/// A point of a box, as the viewer sees it.
enum class Anchor { TopLeft, Top, TopRight, Left, Center, Right, BottomLeft, Bottom, BottomRight };

struct TextDesc {
    const char* text = "";  ///< UTF-8, drawn as it is. A `\n` starts a new line.
    Vec2 position = {};
    float size = 0;  ///< The font's em. 0 takes a thirtieth of the view's height.
    Color color = {};
    int layer = 0;
    Anchor anchor = Anchor::TopLeft;  ///< The point of the text that is at `position`. Lines align with it.
};

RONDO_API void draw_text(Canvas& canvas, const TextDesc& desc);

/// The box that `draw_text` fills at a size above 0. It does not depend on the window, so ticks may use it.
RONDO_API Vec2 measure_text(const TextDesc& desc);

}  // namespace rondo
