#include "lake.h"

static constexpr float waterline = -1.7f;
static constexpr float pixels_per_unit = 80;
static constexpr float tile_width = 24;  // The landscape repeats after this.
static constexpr Vec2 lantern = {0, -0.9f};
static constexpr Vec2 moon = {4.3f, 2.5f};

static void move_to(Track& track, Vec2 position) { track = {track.current, position}; }
static Vec2 seen(const Canvas& canvas, Track track) {
    return mix(track.previous, track.current, tick_fraction(canvas));
}

void start_lake(World& world, Lake& lake) {
    lake.ship = {{0, 2.4f}, {0, 2.4f}};
    while (!is_full(lake.fireflies)) {
        const bool follows = random_chance(world, 0.2f);
        const float chance = random_range(world, 0, 1);
        const float x = random_range(world, 0, tile_width);
        const Vec2 bank = {x, -4.3f + 0.5f * sine(x * tau / 12) + 2.2f * chance * chance * chance};
        const Vec2 home = follows ? lake.ship.current + lantern : bank;
        add(lake.fireflies, {.home = {home, home},
                             .pull = follows ? 1 / (0.1f + 1.8f * chance) : 0,
                             .range = random_range(world, 0.1f, follows ? 0.2f + 0.7f * chance : 0.7f),
                             .phase = random_range(world, 0, 100),
                             .size = 0.07f + 0.26f * raise_to(random_range(world, 0, 1), 6)});
    }
    while (!is_full(lake.stars)) {
        const Vec2 position = random_vec2(world, {-12, 1}, {12, 5});
        const float size = 0.06f + 0.14f * raise_to(random_range(world, 0, 1), 5);
        add(lake.stars, {position, {size, size}, fade(rgb(0xfff0f4), smooth_step(0.8f, 5, position.y))});
    }
}

void tick_lake(const World& world, Lake& lake, Vec2 steering) {
    const float seconds = tick_seconds(world);
    lake.velocity = mix(lake.velocity, steering * 3.2f, 2.5f * seconds);
    if (absolute(lake.velocity.x) > 0.3f) lake.facing_left = lake.velocity.x < 0;

    Vec2 ship = lake.ship.current + lake.velocity * seconds;
    ship.y = clamp(ship.y, waterline + 1.1f, 3.9f);
    move_to(lake.ship, ship);
    move_to(lake.camera, mix(lake.camera.current, {ship.x, 0}, 1.5f * seconds));
    for (Firefly& firefly : lake.fireflies) {
        move_to(firefly.home, mix(firefly.home.current, ship + lantern, firefly.pull * seconds));
    }
}

// Draws a sprite, and under the waterline its reflection, in thin slices that the ripples push about.
static void draw_with_reflection(Canvas& canvas, const SpriteDesc& sprite, float time) {
    draw_sprite(canvas, sprite);
    const Vec2 pixels = image_size(sprite.image);
    SpriteDesc slice = sprite;
    slice.region = {.width = static_cast<int>(pixels.x), .height = 2};
    slice.size.y *= slice.region.height / pixels.y;
    slice.rotation = 0;
    slice.flip_y = true;
    float depth = sprite.center.y + (sprite.size.y - slice.size.y) / 2 - waterline;
    for (; slice.region.y < pixels.y; slice.region.y += slice.region.height, depth -= slice.size.y) {
        const float ripple = sine(depth * 17 - time * 1.7f) + sine(depth * 41 + time * 2.3f) / 2;
        slice.center = {sprite.center.x + ripple * (0.005f + 0.022f * depth), waterline - depth};
        draw_sprite(canvas, slice);
    }
}

// Copies of a picture side by side, standing on `bottom`.
static SpriteDesc tile(const char* path, float scroll, float bottom, int copy) {
    const Image image = load_image(path);
    const Vec2 size = image_size(image) / pixels_per_unit;
    return {
        .image = image, .center = {copy * tile_width - wrap(scroll, 0, tile_width), bottom + size.y / 2}, .size = size};
}

static void draw_glow(Canvas& canvas, Vec2 center, float size, Color color) {
    draw_sprite(canvas, {.image = load_image("lake/glow.png"), .center = center, .size = {size, size}, .color = color});
}

static void draw_sky(Canvas& canvas, const Lake& lake, float width, float time) {
    const float height = 5 - waterline;
    draw_with_reflection(
        canvas, {.image = load_image("lake/sky.png"), .center = {0, 5 - height / 2}, .size = {width + 1, height}},
        time);
    draw_sprites(canvas, {.image = load_image("lake/spark.png")},
                 {.count = lake.stars.count,
                  .centers = {lake.stars.items, &Star::position},
                  .sizes = {lake.stars.items, &Star::size},
                  .colors = {lake.stars.items, &Star::color}});
    draw_glow(canvas, moon, 8, rgba(0xffc8c0b0));
    draw_sprite(canvas, {.image = load_image("lake/moon.png"), .center = moon, .size = {2, 2}});
}

static void draw_ship(Canvas& canvas, const Lake& lake, Vec2 center, float time) {
    const float tilt = (lake.facing_left ? -0.04f : 0.04f) * lake.velocity.y + 0.02f * sine(time * 1.1f);
    const Vec2 propeller = center + rotate({lake.facing_left ? 0.53f : -0.53f, -0.52f}, tilt);
    const Vec2 blade = rotate({0, 0.17f * sine(time * 24)}, tilt);
    draw_line(canvas, {.from = propeller - blade, .to = propeller + blade, .width = 0.04f, .color = rgb(0xf2b866)});
    draw_with_reflection(canvas,
                         {.image = load_image("lake/airship.png"),
                          .center = center,
                          .size = {2.5f, 2},
                          .rotation = tilt,
                          .flip_x = lake.facing_left},
                         time);
    draw_glow(canvas, center + rotate(lantern, tilt), 2, rgba(0xffc870d0));
}

static void draw_water(Canvas& canvas, float width, float time) {
    const float depth = 5 + waterline;
    draw_sprite(canvas, {.image = load_image("lake/water.png"), .center = {0, depth / 2 - 5}, .size = {width, depth}});
    for (float down = 0.05f; down < depth; down += 0.035f + 0.03f * down) {
        const Vec2 center = {moon.x + (0.1f + 0.16f * down) * sine(down * 83 + time * 0.8f), waterline - down};
        const Vec2 reach = {(0.16f + 0.12f * down) * (1.2f + sine(down * 131 - time * 1.3f)), 0};
        draw_line(canvas, {.from = center - reach,
                           .to = center + reach,
                           .width = 0.015f + 0.008f * down,
                           .color = fade(rgb(0xffe6c8), 0.75f - 0.19f * down)});
    }
}

static void draw_fireflies(Canvas& canvas, const Lake& lake, float scroll, float time) {
    Scratch scratch;
    const int count = lake.fireflies.count;
    const Span<Vec2> centers = push_array<Vec2>(scratch, count);
    const Span<Vec2> sizes = push_array<Vec2>(scratch, count);
    const Span<Color> colors = push_array<Color>(scratch, count);
    for (int i = 0; i < count; ++i) {
        const Firefly& firefly = lake.fireflies[i];
        const float age = firefly.phase + time * 0.6f;
        const Vec2 position = seen(canvas, firefly.home) + Vec2{sine(age), sine(age * 1.37f)} * firefly.range;
        centers[i] = {wrap(position.x - scroll, -tile_width / 2, tile_width / 2), position.y};
        sizes[i] = {firefly.size, firefly.size};
        colors[i] = fade(firefly.pull > 0 ? rgb(0xffe9a0) : rgb(0xe4f890), smooth_step(-0.4f, 1, sine(age * 3.1f)));
    }
    draw_sprites(canvas, {.image = load_image("lake/spark.png")},
                 {.count = count, .centers = centers.items, .sizes = sizes.items, .colors = colors.items});
}

// The view stays still, and each layer slides past it at its own share of the camera's speed.
void draw_lake(Canvas& canvas, const Lake& lake, float time) {
    const float width = 10 * canvas_size(canvas).x / canvas_size(canvas).y;
    const float scroll = seen(canvas, lake.camera).x;
    const struct {
        const char* path;
        float scroll;
    } layers[] = {
        {"lake/clouds.png", 0.03f * scroll + 0.04f * time},
        {"lake/far_peaks.png", 0.06f * scroll},
        {"lake/near_peaks.png", 0.13f * scroll},
        {"lake/forest.png", 0.26f * scroll},
        {"lake/shore.png", 0.5f * scroll + 0.6f},
    };

    draw_sky(canvas, lake, width, time);
    for (const auto& layer : layers) {
        for (int copy = -1; copy <= 2; ++copy)
            draw_with_reflection(canvas, tile(layer.path, layer.scroll, waterline, copy), time);
    }
    draw_ship(canvas, lake, seen(canvas, lake.ship) + Vec2{-scroll, 0.05f * sine(time * 1.4f)}, time);
    draw_water(canvas, width, time);
    for (int copy = -1; copy <= 2; ++copy) draw_sprite(canvas, tile("lake/reeds.png", 1.2f * scroll, -5, copy));
    draw_fireflies(canvas, lake, scroll, time);
}
