// The village's hero, who walks about and cuts grass.
#pragma once

#include "game.h"

struct Gardener {
    Entity entity;
    Vec2 facing = {0, -1};  ///< Along one axis.
    float speed = 4.5f;
    bool is_cutting = false;
    int tufts_cut = 0;
};

Gardener spawn_gardener(World& world, Vec2 position);
void tick_gardener(World& world, Gardener& gardener, Entity map, const Input& input);
