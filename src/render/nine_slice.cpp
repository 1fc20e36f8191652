// An image in nine parts, as sprites. Each axis is cut on its own, from the left or from the top.
#include "render/canvas.h"

namespace rondo {
namespace {

// Past this many along a side, tiles stretch, so that a wrong scale cannot fill the frame's memory.
constexpr float most_tiles = 512;

struct Axis {
    int texels[4];   ///< Where the image is cut.
    float edges[4];  ///< Where those cuts are drawn.
    float texel_size;
    float pixel;  ///< The size of one in the view's units, or 0 if the view is not upright.
};

/// A stretch of an axis that one sprite draws.
struct Piece {
    int first_texel;
    int texel_count;
    float from;
    float to;
};

float in_whole_pixels(float width, float pixel) { return pixel > 0 ? round_nearest(width / pixel) * pixel : width; }

Axis cut_axis(int first, int end, int low_border, int high_border, float from, float to, float scale, float pixel) {
    const int count = end - first;
    low_border = clamp(low_border, 0, count);
    high_border = clamp(high_border, 0, count - low_border);
    const float fit = min(scale, (to - from) / static_cast<float>(max(low_border + high_border, 1)));
    // Borders of whole pixels come out alike on every side, wherever the box is.
    const auto width_of = [&](int border) {
        return border > 0 ? max(in_whole_pixels(static_cast<float>(border) * fit, pixel), pixel) : 0;
    };
    const float low = min(from + width_of(low_border), to);
    return {{first, first + low_border, end - high_border, end},
            {from, low, max(to - width_of(high_border), low), to},
            scale,
            pixel};
}

template <class Visit>
void each_piece(const Axis& axis, int part, bool tiled, const Visit& visit) {
    Piece piece = {axis.texels[part], axis.texels[part + 1] - axis.texels[part], axis.edges[part],
                   axis.edges[part + 1]};
    if (!(piece.to > piece.from)) return;
    // Where the borders meet in the image, the last texel of the first one fills the gap.
    if (piece.texel_count == 0) return visit({max(piece.first_texel - 1, axis.texels[0]), 1, piece.from, piece.to});
    const float texels = round_nearest((piece.to - piece.from) / axis.texel_size);
    const float tiles = texels / static_cast<float>(piece.texel_count);
    if (part != 1 || !tiled || !(texels >= 1 && tiles <= most_tiles)) return visit(piece);
    const int total = static_cast<int>(texels);
    // Only the last tile is squeezed, by less than a texel, so that the others are exact at a whole scale.
    const auto edge_after = [&](int done) {
        return done == total ? piece.to
                             : piece.from + in_whole_pixels(static_cast<float>(done) * axis.texel_size, axis.pixel);
    };
    for (int done = 0; done < total; done += piece.texel_count) {
        const int count = min(piece.texel_count, total - done);
        visit({piece.first_texel, count, edge_after(done), edge_after(done + count)});
    }
}

}  // namespace

void draw_nine_slice(Canvas& canvas, const NineSliceDesc& desc) {
    if (!(desc.size.x > 0 && desc.size.y > 0 && desc.scale > 0)) return;
    const View& view = current_view(canvas);
    const detail::ImagePlace place = cached_place(canvas, desc.image);
    Quad whole = {{}, {}, 0, {}, {place.source[0], place.source[1]}};
    if (const ImageRegion region = desc.region; region.width > 0 && region.height > 0) {
        narrow_quad(whole, region.x, region.y, region.width, region.height);
    }

    // From the box's centre, with Y down.
    const Vec2 down = {1, -view.y_sign};
    const float pixel = view.is_upright ? 1 / view.pixels_per_unit : 0;
    const auto snapped = [&](Vec2 corner) {
        const Vec2 exact = to_pixels(view, desc.center + corner * down);
        return corner + (Vec2{pixel_edge(exact.x), pixel_edge(exact.y)} - exact) * pixel;
    };
    const Vec2 from = snapped(desc.size / -2);
    const Vec2 to = snapped(desc.size / 2);
    const auto x_of = [](uint32_t texel) { return static_cast<int>(texel & 0xffff); };
    const auto y_of = [](uint32_t texel) { return static_cast<int>(texel >> 16); };
    const auto [left, top, right, bottom] = desc.borders;
    const Axis across =
        cut_axis(x_of(whole.source[0]), x_of(whole.source[1]), left, right, from.x, to.x, desc.scale, pixel);
    const Axis along =
        cut_axis(y_of(whole.source[0]), y_of(whole.source[1]), top, bottom, from.y, to.y, desc.scale, pixel);

    const SortGroup group(canvas, desc.layer, desc.center.y);
    const auto draw_piece = [&](const Piece& x, const Piece& y) {
        const Vec2 size = {x.to - x.from, y.to - y.from};
        const Vec2 pixels = size * (canvas.front.pixels_per_unit / detail::sharp_scale);
        const bool is_shrunk =
            pixels.x < static_cast<float>(x.texel_count) || pixels.y < static_cast<float>(y.texel_count);
        QuadLane& lane = lane_for(canvas, desc.layer, place.texture, desc.image);
        *lane.cursor++ = {desc.center + Vec2{x.from + x.to, y.from + y.to} / 2 * down,
                          size,
                          0,
                          desc.color,
                          {detail::pack_texel(x.first_texel, y.first_texel),
                           detail::pack_texel(x.first_texel + x.texel_count, y.first_texel + y.texel_count)}};
        lane.needs |= detail::needs_bounds | (is_shrunk ? detail::needs_mipmaps : 0);
    };
    for (int part = 0; part < 9; ++part) {
        if (part == 4 && desc.hollow) continue;
        each_piece(along, part / 3, desc.tiled, [&](const Piece& y) {
            each_piece(across, part % 3, desc.tiled, [&](const Piece& x) { draw_piece(x, y); });
        });
    }
}

}  // namespace rondo
