#include "overlays.h"

void draw_map(Canvas& canvas, const World& world, Entity walker) {
    constexpr Image map = render_target("map");
    constexpr Camera3D above = {.position = {0, 10, 0}, .far_plane = 12, .orthographic_height = 13.3f};
    constexpr Vec2 size = {150, 150};
    begin_target(canvas, {.image = map, .width = 150, .height = 150});
    begin_3d(canvas, above);
    set_lighting(canvas, {});  // Plain daylight, which needs no shadow maps.
    draw_entities(canvas, world);
    end_target(canvas);

    begin_screen(canvas);
    const Vec2 corner = {canvas_size(canvas).x - size.x - 30, canvas_size(canvas).y - size.y - 70};
    const Vec3 pin = world_to_canvas(above, size, position_of(world, walker));
    draw_circle(canvas, {.center = corner + size / 2, .radius = size.x / 2 + 4, .color = rgba(0x1c1c48b0)});
    draw_sprite(canvas, {.image = map, .center = corner + size / 2, .size = size});
    draw_circle(canvas, {.center = corner + xy(pin), .radius = 4});
}
