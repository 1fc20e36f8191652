// Running and jumping, which is the same in the 3D playground and on the 2D cliffs.
#pragma once

#include "game.h"

struct Runner {
    Entity entity;
    Vec3 home;  ///< Where it comes back to from the water.
    float speed = 5;
    float jump_speed = 8.5f;
    int gems = 0;
    int splashes = 0;
};

/// A platform that goes to and fro.
struct Shuttle {
    Vec3 from;
    Vec3 to;
    float seconds = 5;  ///< There and back.
};

/// A trigger that throws the runner.
struct Launcher {
    Vec3 velocity;
};

/// Moves the shuttles, and lets what is tagged "crate" fall.
void tick_course(World& world);

/// `way` is level, and 1 long at full speed. The runner gathers what is tagged "gem", and "water" sends it home.
void run(World& world, Runner& runner, Vec3 way, const Input& input);

/// In a view of the screen.
void draw_gem_count(Canvas& canvas, const World& world, const Runner& runner);
