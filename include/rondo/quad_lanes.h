// The front of a `Canvas`, laid open so that `draw_sprite` can be inlined. Nothing here is for games to call.
//
// Each layer in use has a lane: a place to append quads that share a texture. Lanes and images are found
// in small tables with one place for each key, and the engine is called only when that place holds another.
#pragma once

#include <rondo/assets.h>
#include <rondo/color.h>

namespace rondo {
namespace detail {

/// A sprite, a shape or a glyph, as the GPU reads it.
struct Quad {
    Vec2 center;
    Vec2 size;  ///< Negative to flip.
    float rotation;
    Color color;
    uint32_t source[2];  ///< Its top left and bottom right in the texture, from `pack_texel`.
};

constexpr uint32_t pack_texel(int x, int y) { return static_cast<uint32_t>(x | y << 16); }

/// What some quads need beyond the cheapest way to draw.
inline constexpr uint32_t needs_edges = 1;  ///< It is a shape.
inline constexpr uint32_t needs_mipmaps = 2;
inline constexpr uint32_t needs_bounds = 4;     ///< It shows part of an image, whose neighbours must not bleed in.
inline constexpr uint32_t needs_subpixels = 8;  ///< Its texels are a coverage for each of red, green and blue.

struct QuadLane {
    Quad* cursor;
    Quad* end;
    int layer;
    uint32_t texture;
    uint32_t needs;
    float y_sign;  ///< -1 in a view with Y down; 0 if the layer is sorted by Y.
};

/// Where an image lies in a texture.
struct ImagePlace {
    Image image;
    uint32_t texture;
    uint32_t source[2];
    Vec2 sharp_size;  ///< Drawn with fewer pixels than this, it needs mipmaps.
};

inline constexpr int lane_bits = 7;
inline constexpr int image_place_count = 1024;

struct QuadLanes {
    float pixels_per_unit;  ///< 0 in a view with perspective.
    QuadLane lanes[1 << lane_bits];
    ImagePlace places[image_place_count];
};

inline QuadLanes& lanes_of(Canvas& canvas) { return reinterpret_cast<QuadLanes&>(canvas); }

/// The golden ratio spreads both neighbouring layers and round ones, such as 0, 256 and 512.
constexpr uint32_t lane_index(int layer) { return static_cast<uint32_t>(layer) * 0x9e3779b9 >> (32 - lane_bits); }

/// Puts the image into its entry of `places`, and gives the layer's lane room for a quad of it.
RONDO_API void prepare_sprite(Canvas& canvas, Image image, int layer);

/// Moves the layer's last quad by `offset`, which has Y up and turns with it. It keeps its place in a sorting by Y.
RONDO_API void move_off_pivot(Canvas& canvas, int layer, Vec2 offset);

/// From the pivot of an unturned sprite to its middle, with Y up.
constexpr Vec2 pivot_offset(Vec2 pivot, Vec2 size) { return Vec2{0.5f - pivot.x, pivot.y - 0.5f} * size; }

/// So that rounding does not count an image at its own size as shrunk.
inline constexpr float sharp_scale = 0.99f;

/// Narrows the span from `low` to `high` to `length` from `start`, keeping at least one texel.
constexpr void narrow_span(int& low, int& high, int start, int length) {
    const int first = clamp(start, 0, high - low - 1);
    high = low + static_cast<int>(clamp(int64_t{start} + length, first + 1, high - low));
    low += first;
}

/// Makes a quad show only this region of what it showed.
constexpr void narrow_quad(Quad& quad, int x, int y, int width, int height) {
    int left = quad.source[0] & 0xffff;
    int top = quad.source[0] >> 16;
    int right = quad.source[1] & 0xffff;
    int bottom = quad.source[1] >> 16;
    narrow_span(left, right, x, width);
    narrow_span(top, bottom, y, height);
    quad.source[0] = pack_texel(left, top);
    quad.source[1] = pack_texel(right, bottom);
}

}  // namespace detail
}  // namespace rondo
