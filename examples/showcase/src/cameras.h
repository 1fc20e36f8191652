// The four ways to look at the island.
#pragma once

#include "game.h"

enum class CameraMode { Follow, Orbit, Isometric, Free };

inline constexpr Camera3D lens = {.field_of_view = to_radians(42), .near_plane = 0.3f};

struct Cameras {
    CameraMode mode = CameraMode::Follow;
    FollowCamera chase = {
        .orbit =
            {.yaw = 0.1f, .pitch = -0.2f, .distance = 9, .max_pitch = -0.05f, .min_distance = 2, .max_distance = 16},
        .offset = {},
        .framing = {0, 0.165f},
        .lag = 0.25f,
        .view = lens};
    OrbitCamera overview = {.target = {0, -0.4f, 0},
                            .pitch = -0.33f,
                            .distance = 19.5f,
                            .min_distance = 10,
                            .max_distance = 40,
                            .view = lens};
    OrbitCamera isometric = {.target = {0, 0.5f, 0},
                             .yaw = pi / 4,
                             .pitch = -0.6155f,
                             .distance = 16,
                             .max_pitch = -0.2f,
                             .min_distance = 8,
                             .max_distance = 22,
                             .view = {.orthographic_height = 12}};
    FreeCamera free = {.speed = 5, .view = lens};
};

const char* name_of(CameraMode mode);

/// From the mouse and the right stick.
CameraSteering look_around(const Input& input);

void switch_camera(World& world, Cameras& cameras);

/// Steers the current one, and makes it the world's.
void move_camera(World& world, Cameras& cameras, Entity subject, CameraSteering steering);
