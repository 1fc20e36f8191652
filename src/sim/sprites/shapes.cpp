// Where a sprite and its slices lie.
#include <rondo/transform.h>

#include "assets/assets.h"
#include "sim/sprites/sprites.h"

namespace rondo {

static Vec2 size_of(ImageRegion region) {
    return {static_cast<float>(region.width), static_cast<float>(region.height)};
}

SpriteShape shape_of(const World& world, const EntitySprite& sprite, const SpriteFrame* frame) {
    const float density = pixels_per_unit(world);
    SpriteShape shape = {.image = sprite.image, .region = sprite.region, .pivot = {0.5f, 0.5f}};
    if (frame) shape = {.image = frame->image, .region = frame->region, .pivot = frame->pivot};
    if (sprite.pivot != pivot_from_sheet) shape.pivot = sprite.pivot;

    shape.pixels = size_of(shape.region);
    if (!(shape.pixels.x > 0 && shape.pixels.y > 0)) shape.pixels = image_size(shape.image);
    if (shape.pixels == Vec2{}) shape.pixels = {density, density};

    shape.size = sprite.size == Vec2{} ? shape.pixels / density : sprite.size;
    if (shape.size.x == 0) shape.size.x = absolute(shape.size.y) * shape.pixels.x / shape.pixels.y;
    if (shape.size.y == 0) shape.size.y = absolute(shape.size.x) * shape.pixels.y / shape.pixels.x;
    shape.size *= Vec2{sprite.flip_x ? -1.0f : 1.0f, sprite.flip_y ? -1.0f : 1.0f};
    return shape;
}

FlatTransform flatten(const Mat4& matrix) {
    const Vec2 position = {matrix.columns[3].x, matrix.columns[3].y};
    const Vec2 right = {matrix.columns[0].x, matrix.columns[0].y};
    const Vec2 up = {matrix.columns[1].x, matrix.columns[1].y};
    if (right.y == 0 && up.x == 0) return {position, {right.x, up.y}};
    const float width = length(right);
    return {position, {width, width > 0 ? cross(right, up) / width : 0}, angle_of(right)};
}

static SliceBox place_slice(const SheetSlice& slice, const SpriteShape& shape, const FlatTransform& transform) {
    if (!slice.exists) return {.center = transform.position, .pivot = transform.position};
    const Vec2 per_pixel = shape.size * transform.scale / shape.pixels * Vec2{1, -1};
    const auto place = [&](Vec2 pixel) {
        return transform.position + rotate((pixel - shape.pivot * shape.pixels) * per_pixel, transform.rotation);
    };
    const Vec2 corner = {static_cast<float>(slice.bounds.x), static_cast<float>(slice.bounds.y)};
    const Vec2 size = size_of(slice.bounds) * per_pixel;
    return {.exists = true,
            .center = place(corner + size_of(slice.bounds) / 2),
            .size = {absolute(size.x), absolute(size.y)},
            .rotation = transform.rotation,
            .pivot = place(slice.pivot)};
}

static SpriteShape shape_in_frame(const World& world, const EntitySprite& sprite, int frame) {
    return shape_of(world, sprite, sprite.sheet ? &sprite_sheet_data(sprite.sheet).frames[frame] : nullptr);
}

SliceBox slice_box(const World& world, const SpritePlayer& player, const char* name, const SpritePlacement& placement) {
    const int frame = current_frame(world, player);
    const EntitySprite sprite = {.sheet = player.sheet, .flip_x = placement.flip_x, .flip_y = placement.flip_y};
    return place_slice(sheet_slice(player.sheet, name, frame), shape_in_frame(world, sprite, frame),
                       {placement.position, placement.scale, placement.rotation});
}

SliceBox slice_box(const World& world, Entity entity, const char* name) {
    living_slot(world.entities, entity);
    const EntitySprite* found = get_component<EntitySprite>(world, entity);
    const EntitySprite sprite = found ? *found : EntitySprite{};
    const int frame = current_frame(world, entity);
    return place_slice(sheet_slice(sprite.sheet, name, frame), shape_in_frame(world, sprite, frame),
                       flatten(world_matrix(world, entity)));
}

SliceBox sprite_box(const World& world, Entity entity) {
    living_slot(world.entities, entity);
    const FlatTransform transform = flatten(world_matrix(world, entity));
    const EntitySprite* sprite = get_component<EntitySprite>(world, entity);
    if (!sprite) return place_slice({}, {}, transform);
    const SpriteShape shape = shape_in_frame(world, *sprite, current_frame(world, entity));
    const ImageRegion whole = {0, 0, static_cast<int>(shape.pixels.x), static_cast<int>(shape.pixels.y)};
    return place_slice({.exists = true, .bounds = whole, .pivot = shape.pivot * shape.pixels}, shape, transform);
}

}  // namespace rondo
