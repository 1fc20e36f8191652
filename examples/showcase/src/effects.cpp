#include "effects.h"

static constexpr ParticleEmitter flames = {
    .rate = 60,
    .lifetime = {0.6f, 1},
    .shape = EmitterShape::Cone,
    .radius = 0.14f,
    .spread = 0.05f,
    .speed = {.start = {0.3f, 0.5f}, .end = {0.8f, 1.3f}},
    .size = {.start = {0.34f, 0.48f}, .end = 0.08f},
    .color = {.start = rgba(0xff6014a0), .end = rgba(0xff1800c0)},
    .fade_in = 0.15f,
    .additive = true,
};

static constexpr ParticleEmitter sparks = {
    .rate = 14,
    .lifetime = {1, 2},
    .shape = EmitterShape::Cone,
    .radius = 0.1f,
    .speed = {.start = {0.9f, 1.6f}, .end = 0.2f},
    .gravity = {0.25f, 0, 0},
    .size = {.start = {0.04f, 0.06f}, .end = 0.01f},
    .color = {.start = rgb(0xffe8a0), .end = rgb(0xff6020)},
    .additive = true,
};

static constexpr ParticleEmitter smoke = {
    .rate = 8,
    .lifetime = {3, 4},
    .shape = EmitterShape::Cone,
    .radius = 0.05f,
    .spread = 0.15f,
    .speed = {.start = {0.4f, 0.55f}},
    .gravity = {0.12f, 0, -0.05f},
    .size = {.start = 0.25f, .end = {0.8f, 1.2f}},
    .color = {.start = rgba(0xc8b8c898), .end = rgba(0xf0d0d000)},
    .fade_in = 0.2f,
};

static constexpr ParticleEmitter dust = {
    .burst = 6,
    .lifetime = {0.3f, 0.5f},
    .shape = EmitterShape::Ring,
    .radius = 0.04f,
    .velocity = {.start = Vec3{0, 0.2f, 0}},
    .speed = {.start = 0.4f, .end = 0},
    .size = {.start = 0.08f, .end = 0.18f},
    .color = {.start = rgba(0xf0d8b0a0), .end = rgba(0xf0d8b000)},
};

static constexpr ParticleEmitter glitter = {
    .burst = 40,
    .lifetime = {0.4f, 0.9f},
    .speed = {.start = {0.8f, 2}, .end = 0},
    .size = {.start = 0.12f, .end = 0},
    .color = {.start = rgb(0xa0fff0)},
    .additive = true,
};

static constexpr ParticleEmitter fireflies = {
    .rate = 5,
    .lifetime = {2, 3},
    .shape = EmitterShape::Sphere,
    .radius = 0.3f,
    .speed = {.start = 0.06f},
    .size = {.start = 0.09f, .end = 0.02f},
    .color = {.start = rgb(0xa0fff0)},
    .fade_in = 0.3f,
    .additive = true,
};

static constexpr ParticleEmitter falling_leaves = {
    .rate = 7,
    .ramp_seconds = 1,
    .lifetime = {2.5f, 4},
    .shape = EmitterShape::Box,
    .box = {1.3f, 0.3f, 1.3f},
    .position = {.start = Vec3{0, 0.85f, 0}},
    .gravity = {0.12f, -0.14f, 0.08f},
    .size = {.start = {0.1f, 0.15f}},
    .color = {.start = rgb(0xffffff), .end = rgba(0xffffff60)},
    .spin = {.start = {-4, 4}},
};

void light_fire(World& world, Entity hearth) {
    add_component(world, spawn(world, {.parent = hearth, .position = {0, 0.1f, 0}}), flames);
    add_component(world, spawn(world, {.parent = hearth, .position = {0, 0.3f, 0}}), sparks);
    add_smoke(world, spawn(world, {.parent = hearth, .position = {0, 0.75f, 0}}));
}

void add_smoke(World& world, Entity source) { add_component(world, source, smoke); }

void add_fireflies(World& world, Entity source) { add_component(world, source, fireflies); }

void add_falling_leaves(World& world, Entity tree) {
    ParticleEmitter leaves = falling_leaves;
    leaves.image = load_image("island/leaves.png");
    leaves.region = {has_tag(world, tree, "blossom") ? 0 : 16, 0, 16, 16};
    add_component(world, tree, leaves);
}

void scatter_glitter(World& world, Vec3 position) { burst_particles(world, position, glitter); }

void kick_up_dust(World& world, Vec3 position) { burst_particles(world, position, dust); }
