// The 2D scene: an airship over a lake at dusk.
#pragma once

#include <rondo/rondo.h>
using namespace rondo;

/// A point that remembers the tick before, so that frames can be drawn in between.
struct Track {
    Vec2 previous;
    Vec2 current;
};

struct Firefly {
    Track home;       ///< It wanders around this.
    float pull = 0;   ///< How fast its home follows the lantern. Most stay by the water.
    float range = 0;  ///< How far it wanders.
    float phase = 0;
    float size = 0;
};

struct Star {
    Vec2 position;
    Vec2 size;
    Color color;
};

struct Lake {
    Track ship;
    Track camera;
    Vec2 velocity;
    bool facing_left = false;
    Array<Firefly, 3000> fireflies;
    Array<Star, 400> stars;
};

void start_lake(World& world, Lake& lake);
void tick_lake(const World& world, Lake& lake, Vec2 steering);
void draw_lake(Canvas& canvas, const Lake& lake, float time);
