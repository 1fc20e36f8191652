#include <rondo/camera.h>

namespace rondo {

static constexpr Vec2 flip_y = {1, -1};

Vec2 canvas_to_world(const Camera2D& camera, Vec2 size, Vec2 point) {
    return camera.center + rotate((point - size / 2) * flip_y * (camera.height / size.y), camera.rotation);
}

Vec2 world_to_canvas(const Camera2D& camera, Vec2 size, Vec2 point) {
    return size / 2 + rotate(point - camera.center, -camera.rotation) * flip_y * (size.y / camera.height);
}

}  // namespace rondo
