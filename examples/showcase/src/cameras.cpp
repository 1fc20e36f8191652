#include "cameras.h"

static constexpr const char* mode_names[] = {"Follow camera", "Orbit camera", "Isometric camera", "Free camera"};

const char* name_of(CameraMode mode) { return mode_names[static_cast<int>(mode)]; }

CameraSteering look_around(const Input& input) {
    const Vec2 drag = mouse_down(input, MouseButton::Left) ? mouse_motion(input) : Vec2{};
    return {
        .turn = drag * Vec2{0.005f, -0.005f}, .turn_rate = pad_right_stick(input) * 2, .zoom = mouse_wheel(input).y};
}

void switch_camera(World& world, Cameras& cameras) {
    cameras.mode = static_cast<CameraMode>((static_cast<int>(cameras.mode) + 1) % 4);
    cameras.chase.is_following = false;
    cameras.free.position = {-3, 2, 9};
    cameras.free.yaw = -0.3f;
    cameras.free.pitch = -0.1f;
    cut_camera(world);
}

void move_camera(World& world, Cameras& cameras, Entity subject, CameraSteering steering) {
    const float seconds = tick_seconds(world);
    switch (cameras.mode) {
        case CameraMode::Follow:
            follow(cameras.chase, position_of(world, subject), steering, seconds);
            return set_camera(world, cameras.chase.view);
        case CameraMode::Orbit:
            steering.turn_rate.x -= 0.05f;
            steer(cameras.overview, steering, seconds);
            return set_camera(world, cameras.overview.view);
        case CameraMode::Isometric:
            steer(cameras.isometric, steering, seconds);
            return set_camera(world, cameras.isometric.view);
        case CameraMode::Free: steer(cameras.free, steering, seconds); return set_camera(world, cameras.free.view);
    }
}
