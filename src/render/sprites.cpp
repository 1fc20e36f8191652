// The engine's side of `draw_sprite`, and the bulk call.
#include <string.h>

#include "render/canvas.h"

namespace rondo {

const detail::ImagePlace& cached_place(Canvas& canvas, Image image) {
    detail::ImagePlace& place = canvas.front.places[image.id % detail::image_place_count];
    if (place.image == image) return place;
    return place = detail::is_render_target(image) ? place_target(canvas, image) : place_image(canvas.images, image);
}

void detail::prepare_sprite(Canvas& canvas, Image image, int layer) {
    lane_for(canvas, layer, cached_place(canvas, image).texture, image);
}

void detail::move_off_pivot(Canvas& canvas, int layer, Vec2 offset) {
    QuadLane& lane = canvas.front.lanes[lane_index(layer)];
    Quad quad = *--lane.cursor;
    const QuadRun run = *canvas.lane_states[lane_index(layer)].run;
    const uint32_t needs = lane.needs;
    const SortGroup group(canvas, layer, quad.center.y);
    if (quad.rotation != 0) offset = rotate(offset, quad.rotation);
    quad.center += offset * Vec2{1, current_view(canvas).y_sign};
    *lane_for(canvas, layer, run.texture, run.image).cursor++ = quad;
    lane.needs |= needs;
}

void detail::draw_sprite_in_engine(Canvas& canvas, const SpriteDesc& desc) { append_sprite(canvas, desc); }

namespace {

/// Walks a column. An empty one has a stride of 0 over the shared value, so the loop needs no branch for it.
template <class T>
struct ColumnReader {
    const char* next;
    ptrdiff_t stride;

    ColumnReader(Column<T> column, const T& shared)
        : next(reinterpret_cast<const char*>(column.first ? column.first : &shared)),
          stride(column.first ? column.stride : 0) {}

    T read() {
        T value;
        memcpy(&value, next, sizeof value);
        next += stride;
        return value;
    }
};

/// Whether any of the sprites has fewer pixels than its image.
bool is_any_shrunk(ColumnReader<Vec2> sizes, int count, float pixels_per_unit, Vec2 sharp_size) {
    for (int i = sizes.stride == 0 ? 1 : count; i > 0; --i) {
        const Vec2 pixels = sizes.read() * pixels_per_unit;
        if (absolute(pixels.x) < sharp_size.x || absolute(pixels.y) < sharp_size.y) return true;
    }
    return false;
}

/// Apart, so that the usual loop has nothing more to do, and keeps its registers.
[[gnu::noinline]] void draw_pivoted_sprites(Canvas& canvas, const SpriteDesc& shared, const SpriteColumns& columns) {
    ColumnReader centers(columns.centers, shared.center);
    ColumnReader sizes(columns.sizes, shared.size);
    ColumnReader rotations(columns.rotations, shared.rotation);
    ColumnReader colors(columns.colors, shared.color);
    SpriteDesc desc = shared;
    for (int i = 0; i < columns.count; ++i) {
        desc.center = centers.read();
        desc.size = sizes.read();
        desc.rotation = rotations.read();
        desc.color = colors.read();
        detail::append_sprite(canvas, desc);
    }
}

}  // namespace

void draw_sprites(Canvas& canvas, const SpriteDesc& shared, const SpriteColumns& columns) {
    if (columns.count <= 0) return;
    if (shared.pivot != Vec2{0.5f, 0.5f}) return draw_pivoted_sprites(canvas, shared, columns);
    const detail::ImagePlace place = cached_place(canvas, shared.image);
    ColumnReader centers(columns.centers, shared.center);
    ColumnReader sizes(columns.sizes, shared.size);
    ColumnReader rotations(columns.rotations, shared.rotation);
    ColumnReader colors(columns.colors, shared.color);

    Quad whole = {{}, {}, 0, {}, {place.source[0], place.source[1]}};
    uint32_t needs = 0;
    Vec2 sharp_size = place.sharp_size;
    if (const ImageRegion region = shared.region; region.width > 0 && region.height > 0) {
        narrow_quad(whole, region.x, region.y, region.width, region.height);
        needs = detail::needs_bounds;
        sharp_size = Vec2{static_cast<float>(region.width), static_cast<float>(region.height)} * detail::sharp_scale;
    }
    if (is_any_shrunk(sizes, columns.count, canvas.front.pixels_per_unit, sharp_size)) needs |= detail::needs_mipmaps;
    const uint32_t top_left = whole.source[0];
    const uint32_t bottom_right = whole.source[1];
    const Vec2 flip = {shared.flip_x ? -1.0f : 1.0f, shared.flip_y ? -1.0f : 1.0f};

    for (int left = columns.count; left > 0;) {
        QuadLane& lane = lane_for(canvas, shared.layer, place.texture, shared.image);
        const int count = static_cast<int>(min(lane.end - lane.cursor, left));
        for (Quad& quad : Span(lane.cursor, count)) {
            quad = {centers.read(), sizes.read() * flip, rotations.read(), colors.read(), {top_left, bottom_right}};
        }
        lane.cursor += count;
        lane.needs |= needs;
        left -= count;
    }
}

}  // namespace rondo
