#include "render/lighting.h"

namespace rondo::test {
namespace {

RONDO_ON_EACH_API(Light);

constexpr ModelDesc floor_model = {.model = plane_model, .scale = {400, 1, 400}};

/// Looks straight down, and shows the ground at 20 pixels to a unit.
Camera3D from_above(Vec3 target, float height, Vec3 up = {0, 0, -1}) {
    return {.position = target + Vec3{0, height, 0},
            .target = target,
            .up = up,
            .field_of_view = 2 * arc_tangent(5, height)};
}

LightingDesc with_shadows(Vec3 direction, float distance, int resolution = 512) {
    LightingDesc lighting = only_sun(direction);
    lighting.shadow_distance = distance;
    lighting.shadow_resolution = resolution;
    return lighting;
}

TEST_P(Light, LooksLikeItsPicture) {
    TestPack pack;
    const Image bumps = pack.add_image(64, 64, [](int x, int y) {
        const Vec2 dent = Vec2{x - 31.5f, 31.5f - y} / 26;
        const Vec3 normal = length(dent) < 1 ? normalize(Vec3{dent.x, dent.y, 1}) : Vec3{0, 0, 1};
        return Color{detail::to_channel(127.5f * (normal.x + 1)), detail::to_channel(127.5f * (normal.y + 1)),
                     detail::to_channel(127.5f * (normal.z + 1))};
    });
    const Image lattice = pack.add_image(32, 32, [](int x, int y) { return fade(white, x < 9 || y < 9); });
    const Image spark = pack.add_image(32, 32, [](int x, int y) {
        return fade(white, smooth_step(16, 0, length(Vec2{x - 15.5f, y - 15.5f})));
    });
    pack.mount();
    Screen screen(GetParam());
    Canvas& canvas = screen.canvas;
    const Color haze = rgb(0xf4d2b0);
    begin_3d(canvas, {.position = {0.6f, 2, 6.4f}, .target = {0, 0.9f, 0}, .field_of_view = 0.75f});
    set_lighting(canvas, {.sun_direction = {0.8f, -0.55f, -0.35f},
                          .sun_color = rgb(0xffe2b8),
                          .sun_intensity = 1.3f,
                          .sky_color = rgb(0x98a8d0),
                          .ground_color = rgb(0x6c5c50),
                          .fog_color = haze,
                          .fog_start = 9,
                          .fog_end = 40,
                          .shadow_distance = 20});
    draw_sky(canvas, {.zenith = rgb(0x4478c8), .horizon = haze, .ground = haze});
    draw_model(canvas, {plane_model, {}, {200, 1, 200}, {}, {.color = rgb(0xb4b0a4)}});
    for (int i = 0; i < 4; ++i) {
        const Material gold = {.color = rgb(0xffd070), .metallic = 1, .roughness = 0.15f + 0.2f * i};
        const Material plastic = {.color = rgb(0xd83838), .roughness = 0.15f + 0.2f * i};
        draw_model(canvas, {sphere_model, {1.15f * i - 2.4f, 0.5f, 0}, {1, 1, 1}, {}, gold});
        draw_model(canvas, {sphere_model, {0.85f * i - 1.6f, 0.3f, 1.7f}, {0.6f, 0.6f, 0.6f}, {}, plastic});
    }
    draw_model(canvas, {cube_model,
                        {2.7f, 0.7f, -0.4f},
                        {1.4f, 1.4f, 1.4f},
                        rotation_about({0, 1, 0}, 0.4f),
                        {.color = rgb(0x5c94dc), .roughness = 0.5f, .normal_map = bumps, .uv_scale = {3, 3}}});
    draw_model(canvas, {cube_model,
                        {-2.4f, 1.1f, -2.4f},
                        {2.2f, 2.2f, 2.2f},
                        {},
                        {.image = lattice, .color = rgb(0x70b070), .uv_scale = {4.28f, 4.28f}, .double_sided = true}});
    const Vec3 lamp = {2.2f, 0.35f, 1.5f};
    draw_point_light(canvas, {lamp, rgb(0x50ffc0), 0.25f, 3});
    draw_billboard(canvas, {spark, lamp, {0.5f, 0.5f}, 0, rgb(0x80ffd0), {}, Transparency::Add});
    draw_blob_shadow_3d(canvas, {.position = {-2.3f, 0, 1.9f}, .radius = 0.45f});
    draw_debug_sphere(canvas, {{-2.3f, 0.6f, 1.9f}, 0.3f});
    draw_debug_box(canvas, {{0.6f, 1.9f, -1}, {0.7f, 0.7f, 0.7f}, rotation_about({1, 1, 0}, 0.7f), rgb(0x203060)});
    screen.show();
    screen.expect_picture("light");
}

TEST_P(Light, ShadowFallsWhereTheSunIsBlockedInEveryCascade) {
    Screen screen(GetParam());
    // The camera is at the end of each cascade, where it fades into the next, and in between.
    for (const float height : {4.0f, 5.2f, 10.0f, 15.0f, 30.0f}) {
        begin_3d(screen.canvas, from_above({}, height));
        set_lighting(screen.canvas, with_shadows({0.8f, -0.6f, 0}, 40));
        draw_model(screen.canvas, floor_model);
        // These are far out of view, and throw their shadows on X = 0.
        draw_model(screen.canvas, {plane_model, {-400, 300, 0}, {4, 1, 2}});
        draw_model(screen.canvas, {plane_model, {-40, 30, 3}, {4, 1, 2}, {}, {.casts_shadow = false}});
        draw_model(screen.canvas, {plane_model, {-40, 30, -3}, {4, 1, 2}, {}, {.transparency = Transparency::Blend}});
        screen.show();
        EXPECT_EQ(screen.at_middle(), black) << height;
        const double unshadowed = Screen::width * Screen::height * grey(0.6).r / 255.0;
        EXPECT_NEAR(screen.ink(), unshadowed - 80 * 40 * grey(0.6).r / 255.0, 700) << height;
    }
}

TEST(Shadow, IsAbsentFromALoneSurfaceAndBeyondItsDistance) {
    Screen screen;
    const auto show = [&](const LightingDesc& lighting, bool has_roof) {
        begin_3d(screen.canvas, {.position = {0, 6, 10}, .target = {0, 0, 5}});
        set_lighting(screen.canvas, lighting);
        draw_model(screen.canvas, floor_model);
        if (has_roof) draw_model(screen.canvas, {plane_model, {0, 20, 0}, {400, 1, 400}});
        return screen.show();
    };
    for (const Vec3 sun : {Vec3{0, -1, 0}, {1, -1, 0.3f}, {-1, -0.1f, 0.6f}}) {
        EXPECT_LE(difference(show(with_shadows(sun, 40), false), show(only_sun(sun), false)), 1);
    }
    show(with_shadows({0, -1, 0}, 10), true);
    EXPECT_EQ(screen.at_middle(), black);
    EXPECT_EQ(screen.at(160, 10), white);
}

TEST(Shadow, DoesNotShimmerAsTheCameraMovesAndTurns) {
    Screen screen;
    // A texel of this map is several pixels wide, so one that slid over the ground would show at once.
    const auto show = [&](Vec3 place, Vec3 offset, Vec3 up) {
        begin_3d(screen.canvas, from_above(place + offset, 8, up));
        set_lighting(screen.canvas, with_shadows({0.7f, -0.6f, 0.3f}, 30, 128));
        draw_model(screen.canvas, {plane_model, place, {400, 1, 400}});
        draw_model(screen.canvas, {cube_model, place + Vec3{-14, 12, -6}, {2, 3, 1}, rotation_about({1, 2, 3}, 1)});
        return screen.show();
    };
    for (const Vec3 place : {Vec3{}, {2000, 0, -1000}}) {
        const Picture first = show(place, {}, {0, 0, -1});
        ASSERT_EQ(screen.at_middle(), black);
        for (int step = 1; step < 8; ++step) {
            const bool is_turned = step % 2 == 1;
            show(place, Vec3{0.25f, 0, -0.25f} * step, is_turned ? Vec3{1, 0, 0} : Vec3{0, 0, -1});
            int largest = 0;
            for (int y = -60; y < 60; ++y) {
                for (int x = -60; x < 60; ++x) {
                    const int right = x - 5 * step;
                    const int down = y + 5 * step;
                    const Color moved =
                        is_turned ? screen.at(160 + down, 99 - right) : screen.at(160 + right, 100 + down);
                    largest = max(largest, difference(moved, first.pixels[(100 + y) * Screen::width + 160 + x]));
                }
            }
            EXPECT_LE(largest, 6) << "at step " << step;
        }
    }
}

TEST_P(Light, EveryPointLightAddsItsInverseSquareWithinItsRange) {
    Screen screen(GetParam());
    std::vector<PointLightDesc> lights;
    lights.reserve(300);
    for (int i = 0; i < 300; ++i) {
        lights.push_back({{9 * sine(i * 1.7f), 0.6f + i % 3 * 0.2f, 6 * sine(i * 0.61f)}, white, 0.04f, 1.0f + i % 4});
    }
    begin_3d(screen.canvas, from_above({}, 3));
    set_lighting(screen.canvas, no_light);
    draw_model(screen.canvas, floor_model);
    for (const PointLightDesc& light : lights) draw_point_light(screen.canvas, light);
    screen.show();
    for (int y = 3; y < Screen::height; y += 13) {
        for (int x = 2; x < Screen::width; x += 17) {
            double sum = 0;
            for (const PointLightDesc& light : lights) {
                const double away = distance(light.position, Vec3{x - 159.5f, 0, y - 99.5f} / 20);
                sum += light.intensity * light.position.y / std::pow(away, 3) *
                       max(1 - std::pow(away / light.range, 4), 0.0);
            }
            ASSERT_THAT(screen.at(x, y), IsAbout(grey(min(sum, 1.0)))) << x << ", " << y;
        }
    }
}

TEST(ToneMapping, KeepsDarkerColoursAndStillTellsBrightOnesApart) {
    Screen screen;
    LightingDesc lighting = only_sun({0, 0, -1});
    lighting.tone_mapping = ToneMapping::Smooth;
    const auto with_exposure = [&](float exposure) {
        lighting.exposure = exposure;
        return middle_with(screen, lighting, {.model = cube_model, .material = {.color = {255, grey(0.5).g, 0}}});
    };
    EXPECT_THAT(with_exposure(0.7f), IsAbout(Color{grey(0.7).r, grey(0.35).g, 0}));
    EXPECT_LT(with_exposure(1).r, with_exposure(1.5f).r);
    // Clipping would have turned this orange into yellow.
    EXPECT_LT(with_exposure(2).g, 210);
    EXPECT_GT(with_exposure(100).b, 240);
}

TEST(Sky, ShadesFromTheGroundToTheZenithAndShowsTheSun) {
    Screen screen;
    const auto looking = [&](Vec3 direction, float sun_size) {
        begin_3d(screen.canvas, {.position = {}, .target = direction, .up = {1, 0, 0}, .field_of_view = 0.1f});
        set_lighting(screen.canvas, only_sun({0, -1, 1}));
        draw_sky(screen.canvas, {blue, green, red, sun_size});
        screen.show();
        return screen.at_middle();
    };
    EXPECT_THAT(looking({0, 1, 0}, 0), IsAbout(blue));
    EXPECT_THAT(looking({0, 0, 1}, 0), IsAbout(green));
    EXPECT_THAT(looking({0, -1, 0}, 0), IsAbout(red));
    EXPECT_EQ(looking({0, 1, -1}, 0.05f), white);
}

}  // namespace
}  // namespace rondo::test
