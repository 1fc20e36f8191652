#include "sim/world_camera.h"

#include "sim/entities/engine_types.h"
#include "sim/world.h"

namespace rondo {

void begin_camera_tick(WorldCamera& camera) {
    camera.previous_2d = camera.current_2d;
    camera.previous_3d = camera.current_3d;
    camera.is_cut = false;
}

void hash_camera(Hasher& hasher, const WorldCamera& camera) {
    const auto hash_each = [&](const auto&... parts) { (hash_floats(hasher, &parts, sizeof parts / 4), ...); };
    for (const Shake& shake : camera.shakes) {
        if (shake.seed == 0) continue;
        hash_each(shake.desc);
        mix_value(hasher, shake.start);
        mix_value(hasher, shake.seed);
    }
    if (!camera.is_set) return;
    const Camera2D& flat = camera.current_2d;
    const Camera3D& deep = camera.current_3d;
    mix_value(hasher, camera.is_3d);
    hash_each(flat.center, flat.height, flat.rotation);
    hash_each(deep.position, deep.target, deep.up, deep.field_of_view, deep.near_plane, deep.far_plane);
    if (deep.orthographic_height > 0) hash_each(deep.orthographic_height);
}

static void choose_kind(WorldCamera& camera, bool is_3d) {
    camera.is_cut |= !camera.is_set || camera.is_3d != is_3d;
    camera.is_set = true;
    camera.is_3d = is_3d;
}

void set_camera(World& world, const Camera2D& camera) {
    choose_kind(world.camera, false);
    world.camera.current_2d = camera;
}

void set_camera(World& world, const Camera3D& camera) {
    choose_kind(world.camera, true);
    world.camera.current_3d = camera;
}

void cut_camera(World& world) { world.camera.is_cut = true; }
bool has_camera_3d(const World& world) { return world.camera.is_3d; }
float pixels_per_unit(const World& world) { return static_cast<float>(world.camera.pixels_per_unit); }

/// Unlike `mix`, it gives exactly the same value at every fraction while nothing moves.
template <class T>
static T between(T previous, T current, float fraction) {
    return previous == current ? current : mix(previous, current, fraction);
}

static Camera2D between_2d(const World& world, float fraction) {
    Camera2D camera = world.camera.current_2d;
    if (world.camera.is_cut || fraction >= 1) return camera;
    const Camera2D& previous = world.camera.previous_2d;
    camera.center = between(previous.center, camera.center, fraction);
    camera.height = between(previous.height, camera.height, fraction);
    if (previous.rotation != camera.rotation)
        camera.rotation -= wrap(camera.rotation - previous.rotation, -pi, pi) * (1 - fraction);
    return camera;
}

static Camera3D between_3d(const World& world, float fraction) {
    Camera3D camera = world.camera.current_3d;
    const Camera3D& previous = world.camera.previous_3d;
    const bool changes_projection = (previous.orthographic_height > 0) != (camera.orthographic_height > 0);
    if (world.camera.is_cut || changes_projection || fraction >= 1) return camera;
    camera.position = between(previous.position, camera.position, fraction);
    camera.target = between(previous.target, camera.target, fraction);
    camera.up = between(previous.up, camera.up, fraction);
    camera.field_of_view = between(previous.field_of_view, camera.field_of_view, fraction);
    camera.orthographic_height = between(previous.orthographic_height, camera.orthographic_height, fraction);
    return camera;
}

Camera2D camera_2d(const World& world) { return world.camera.current_2d; }
Camera3D camera_3d(const World& world) { return world.camera.current_3d; }
Camera2D camera_2d(const World& world, float fraction) { return shaken(world, between_2d(world, fraction), fraction); }
Camera3D camera_3d(const World& world, float fraction) { return shaken(world, between_3d(world, fraction), fraction); }

}  // namespace rondo
