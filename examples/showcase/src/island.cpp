#include "island.h"

static constexpr Vec3 up = {0, 1, 0};

// Places on island.glb.
static constexpr Vec3 mill_hub = {-1.9f, 3.9f, -0.15f};
static constexpr Vec3 chimney = {2.74f, 2, -1.94f};
static constexpr Vec3 waterfall = {2.6f, 0, 5.3f};

// The shadows in the ground's texture were baked for this sun.
static constexpr LightingDesc morning = {
    .sun_direction = {0.72f, -0.6f, -0.34f},
    .sun_color = rgb(0xffe8c4),
    .sun_intensity = 0.95f,
    .sky_color = rgb(0xa8b4dc),
    .ground_color = rgb(0xc4a4ac),
    .fog_color = rgb(0xf8e2dc),
    .fog_start = 28,
    .fog_end = 95,
    .tone_mapping = ToneMapping::Clip,  // The clouds are meant to reach white.
};

void start_island(World& world, Island& island) {
    constexpr float golden_angle = 2.4f;  // It spreads things as evenly as a sunflower's seeds.
    while (!is_full(island.clouds)) {
        const Vec2 spot = from_angle(golden_angle * island.clouds.count) * (13 + 0.8f * island.clouds.count);
        add(island.clouds,
            {.position = {spot.x, random_range(world, -18, -14), spot.y}, .size = random_range(world, 2, 4)});
    }
}

void tick_island(const World& world, Island& island, Vec2 steering) {
    const float seconds = tick_seconds(world);
    island.previous_orbit = island.orbit;
    island.orbit_speed = mix(island.orbit_speed, steering * Vec2{1, 0.5f} + Vec2{0.04f, 0}, 4 * seconds);
    island.orbit += island.orbit_speed * seconds;
    island.orbit.y = clamp(island.orbit.y, 0.05f, 0.9f);
}

static void draw_puff(Canvas& canvas, Vec3 position, float size) {
    draw_model(canvas, {.model = load_model("island/puff.glb"),
                        .position = position,
                        .scale = {size, size, size},
                        .material = {.emission = 0.35f}});
}

// Each puff's age runs from 0 to 1 and starts again, so they need no state.
static void draw_smoke_and_spray(Canvas& canvas, float time) {
    for (int i = 0; i < 7; ++i) {
        const float age = wrap(time * 0.15f + i / 7.0f, 0, 1);
        draw_puff(canvas, chimney + Vec3{age * age + 0.08f * sine(i * 4), 2 * age, 0}, 0.2f * sine(age * pi));
    }
    for (int i = 0; i < 40; ++i) {
        const float age = wrap(time * 0.45f + i * 0.618f, 0, 1);
        const Vec3 fall = {0.36f * sine(i * 7) * (1 + age), -6 * age * age, 0.2f + 1.3f * age};
        draw_puff(canvas, waterfall + rotate(fall, rotation_about(up, 0.47f)), 0.075f * sine(age * pi));
    }
}

static void draw_surroundings(Canvas& canvas, const Island& island, float time) {
    const Quat wind = rotation_about(up, time * 0.01f);
    for (const Cloud& cloud : island.clouds) {
        draw_model(canvas, {.model = load_model("island/cloud.glb"),
                            .position = rotate(cloud.position, wind),
                            .scale = Vec3{1, 0.8f, 1} * cloud.size,
                            .rotation = wind * rotation_toward({cloud.position.x, 0, cloud.position.z}),
                            .material = {.emission = 0.22f}});
    }
    constexpr Vec3 islets[] = {{-10, -0.5f, 3}, {9, 1.2f, -6}, {-15, -1, -12}, {10.5f, -3, -1}, {9, 1, -34}};
    for (const Vec3 islet : islets) {
        draw_model(canvas, {.model = load_model("island/islet.glb"),
                            .position = islet + up * 0.2f * sine(time * 0.6f + islet.x),
                            .rotation = rotation_about(up, islet.z)});
    }
}

void draw_island(Canvas& canvas, const Island& island, float time) {
    const Vec2 size = canvas_size(canvas);
    begin_screen(canvas);
    draw_sprite(canvas, {.image = load_image("island/sky.png"), .center = size / 2, .size = size});

    const Vec2 orbit = mix(island.previous_orbit, island.orbit, tick_fraction(canvas));
    const Vec3 target = {0, -0.45f, 0};
    const Vec3 offset = rotate(Vec3{0, 0, 24}, rotation_from_angles(orbit.x, -orbit.y, 0));
    begin_3d(canvas, {.position = target + offset, .target = target, .field_of_view = to_radians(34), .near_plane = 1});
    set_lighting(canvas, morning);

    draw_model(canvas, {.model = load_model("island/island.glb")});
    draw_model(canvas, {.model = load_model("island/sails.glb"),
                        .position = mill_hub,
                        .rotation = rotation_about({0, 0, 1}, time * 0.7f),
                        .material = {.emission = 0.2f}});
    draw_smoke_and_spray(canvas, time);
    draw_surroundings(canvas, island, time);
}
