#include <cmath>

#include "render/lighting.h"

namespace rondo::test {
namespace {

RONDO_ON_EACH_API(Models);

TEST_P(Models, LookLikeTheirPicture) {
    TestPack pack;
    const Image tiles =
        pack.add_image(256, 256, [](int x, int y) { return (x / 8 + y / 8) % 2 ? white : rgb(0xc4ccd4); });
    const Image stripes = pack.add_image(64, 64, [](int x, int y) { return (x + y) / 8 % 2 ? white : rgb(0xe04848); });
    pack.mount();
    Screen screen(GetParam());
    Canvas& canvas = screen.canvas;
    const Color haze = rgb(0xa9c6e4);
    set_background(canvas, haze);
    begin_3d(canvas, {.position = {1.5f, 2.6f, 5}, .target = {0, 0.5f, 0}, .field_of_view = 0.8f});
    set_lighting(canvas, {.fog_color = haze, .fog_start = 6, .fog_end = 18});
    draw_model(canvas,
               {.model = plane_model, .scale = {32, 1, 32}, .material = {.image = tiles, .color = rgb(0x9fc48a)}});
    draw_model(canvas, {.model = cube_model, .position = {-2, 0.5f, 0}, .material = {.color = rgb(0xff8800)}});
    draw_model(canvas, {.model = sphere_model,
                        .position = {-0.4f, 0.6f, 0},
                        .scale = {1.2f, 1.2f, 1.2f},
                        .material = {.image = stripes}});
    draw_model(canvas, {.model = cylinder_model,
                        .position = {1.2f, 0.75f, -0.4f},
                        .scale = {-0.8f, 1.5f, 0.8f},
                        .material = {.color = rgb(0x4a90e2)}});
    draw_model(canvas, {.model = cube_model,
                        .position = {1.7f, 0.45f, 1},
                        .scale = {0.9f, 0.9f, 0.9f},
                        .rotation = rotation_about({0, 1, 0}, 0.9f),
                        .material = {.color = rgba(0xc060ff90)}});
    draw_model(canvas, {.model = sphere_model,
                        .position = {-0.6f, 0.2f, 1.8f},
                        .scale = {0.4f, 0.4f, 0.4f},
                        .material = {.color = rgb(0xffd84a), .emission = 0.8f}});
    for (int i = 0; i < 6; ++i)
        draw_model(canvas, {.model = cube_model, .position = {-3.5f, 1, -2.5f - 2 * i}, .scale = {0.4f, 2, 0.4f}});
    draw_circle(canvas, {.center = {-1.3f, 1.2f}, .radius = 0.6f, .outline = 0.06f});
    screen.show();
    screen.expect_picture("models");
}

TEST_P(Models, AreLitInLinearLight) {
    Screen screen(GetParam());
    const ModelDesc cube = {.model = cube_model};
    EXPECT_THAT(middle_with(screen, only_sun({0, 0, -5}), cube), IsAbout(white));
    EXPECT_THAT(middle_with(screen, only_sun({-4, 0, -3}), cube), IsAbout(grey(0.6)));
    EXPECT_THAT(middle_with(screen, only_sun({0, 0, 1}), cube), IsAbout(black));
    EXPECT_THAT(middle_with(screen, only_sun({-4, 0, -3}), {.model = cube_model, .material = {.color = grey(0.5)}}),
                IsAbout(grey(0.3)));
    EXPECT_THAT(middle_with(screen, no_light, {.model = cube_model, .material = {.emission = 0.25f}}),
                IsAbout(grey(0.25)));
    // A wall sees half sky and half ground.
    const LightingDesc ambient = {.sun_intensity = 0, .sky_color = grey(0.6), .ground_color = grey(0.2)};
    EXPECT_THAT(middle_with(screen, ambient, cube), IsAbout(grey(0.4)));
}

TEST(Model, FogGrowsEvenlyWithDistance) {
    Screen screen;
    LightingDesc lighting = no_light;
    lighting.fog_start = 7.5f;
    lighting.fog_end = 15.5f;
    EXPECT_THAT(middle_with(screen, lighting, {.model = cube_model}), IsAbout(grey(0.25)));
    lighting.fog_end = 1;
    EXPECT_EQ(middle_with(screen, lighting, {.model = cube_model}), black);
}

TEST(Model, NormalsAndWindingSurviveUnevenAndNegativeScale) {
    TestPack pack;
    const Model slanted = pack.add_square({}, {}, {}, {0.6f, 0, 0.8f});
    pack.mount();
    Screen screen;
    // Stretching along X by 2 turns the normal (0.6, 0, 0.8) to (0.3, 0, 0.8).
    const Color expected = grey(0.3 / std::hypot(0.3, 0.8));
    EXPECT_THAT(middle_with(screen, only_sun({-1, 0, 0}), {.model = slanted, .scale = {2, 1, 1}}), IsAbout(expected));
    EXPECT_THAT(middle_with(screen, only_sun({1, 0, 0}), {.model = slanted, .scale = {-2, 1, 1}}), IsAbout(expected));
    EXPECT_THAT(middle_with(screen, only_sun({0, 0, -1}), {.model = cube_model, .scale = {-1, -2, -3}}),
                IsAbout(white));
}

TEST(Model, BackShowsOnlyIfDoubleSidedAndIsLitAsAFront) {
    TestPack pack;
    const Model single = pack.add_square({});
    const Model both = pack.add_square({.double_sided = true});
    pack.mount();
    Screen screen;
    const Quat turned = rotation_about({0, 1, 0}, pi);
    EXPECT_EQ(
        middle_with(screen, only_sun({0, 0, -1}), {.model = single, .rotation = turned, .material = {.emission = 1}}),
        black);
    EXPECT_THAT(middle_with(screen, only_sun({0, 0, -1}), {.model = both, .rotation = turned}), IsAbout(white));
    EXPECT_THAT(middle_with(screen, only_sun({0, 0, -1}), {.model = both, .scale = {1, 1, -1}}), IsAbout(white));
}

TEST(Model, MultipliesMaterialTextureAndVertexColours) {
    TestPack pack;
    const Image half = pack.add_plain_image(grey(0.5));
    const Image top_red = pack.add_image(
        2, 2, [](int, int y) { return y == 0 ? red : blue; }, ImageFilter::Nearest);
    const Model unlit =
        pack.add_square({.color = {0.8f, 0.8f, 0.8f, 1}, .color_texture = {half}, .unlit = true}, grey(0.25), white);
    const Model glowing = pack.add_square({.emission = {0.3f, 0.3f, 0.3f}});
    pack.mount();
    Screen screen;
    EXPECT_THAT(middle_with(screen, {}, {.model = unlit, .scale = {9, 9, 1}}), IsAbout(grey(0.8 * 0.5 * 0.625)));
    EXPECT_THAT(middle_with(screen, no_light, {.model = glowing}), IsAbout(grey(0.3)));
    middle_with(screen, no_light,
                {.model = cube_model, .scale = {4, 4, 4}, .material = {.image = top_red, .emission = 1}});
    EXPECT_THAT(screen.at(160, 80), IsAbout(red));
    EXPECT_THAT(screen.at(160, 120), IsAbout(blue));
}

TEST_P(Models, PointsAndLinesAreUnlitAndOnePixelWide) {
    const MeshVertex vertices[] = {
        {{-2, 0.025f, 0}, {}, {}, {}}, {{2, 0.025f, 0}, {}, {}, {}}, {{1.01f, 1.01f, 0}, {}, {}, {}}};
    const uint32_t indices[] = {0, 1, 2};
    const MaterialData material[1] = {};
    const ModelPart part[1] = {};
    MeshData mesh[] = {{vertices, indices, 0, {-2, 0, 0}, {2, 2, 0}}};
    TestPack pack;
    mesh[0].primitive = MeshPrimitive::Points;
    pack.items.push_back({"points.glb", write_model_file(pack.arena, {material, mesh, part, {}, {}})});
    mesh[0].primitive = MeshPrimitive::Lines;
    mesh[0].indices.count = 2;
    pack.items.push_back({"line.glb", write_model_file(pack.arena, {material, mesh, part, {}, {}})});
    pack.mount();
    Screen screen(GetParam());
    middle_with(screen, no_light, {load_model("points.glb")});
    EXPECT_NEAR(screen.ink(), 3, 0.8);
    draw_model(screen.canvas, {load_model("line.glb")});
    screen.show();
    EXPECT_NEAR(screen.ink(), 80, 1);
}

TEST(Model, MaterialAlphaCutsOutOrBlends) {
    TestPack pack;
    const Image faint = pack.add_plain_image(fade(white, 0.4f));
    const Model masked = pack.add_square({.color_texture = {faint}, .unlit = true, .alpha_mode = AlphaMode::Mask});
    const Model kept =
        pack.add_square({.color_texture = {faint}, .unlit = true, .alpha_mode = AlphaMode::Mask, .alpha_cutoff = 0.3f});
    const Model blended = pack.add_square({.color_texture = {faint}, .unlit = true, .alpha_mode = AlphaMode::Blend});
    pack.mount();
    Screen screen;
    EXPECT_EQ(middle_with(screen, {}, {.model = masked}), black);
    EXPECT_EQ(middle_with(screen, {}, {.model = cube_model, .material = {.image = faint}}), black);
    EXPECT_THAT(middle_with(screen, {}, {.model = kept}), IsAbout(white));
    EXPECT_THAT(middle_with(screen, {}, {.model = blended}), IsAbout(rgb(0x666666)));
}

TEST_P(Models, TexturesAreTransformedAndWrapped) {
    TestPack pack;
    const Image top_red = pack.add_image(
        2, 2, [](int, int y) { return y == 0 ? red : blue; }, ImageFilter::Nearest);
    // The left half of each square reads the image's lower row, and the right half reads just below the image.
    const UvTransform sideways = {{0, 1}, {1, 0}, {0, 0.5f}};
    const Model repeated = pack.add_square({.color_texture = {top_red, sideways}, .unlit = true});
    const Model clamped = pack.add_square(
        {.color_texture = {top_red, sideways, false, true, TextureWrap::Clamp, TextureWrap::Clamp}, .unlit = true});
    pack.mount();
    Screen screen(GetParam());
    for (const Model model : {repeated, clamped}) {
        middle_with(screen, {}, {.model = model, .scale = {6, 6, 1}});
        EXPECT_THAT(screen.at(135, 80), IsAbout(blue));
        EXPECT_THAT(screen.at(185, 80), IsAbout(model == repeated ? red : blue));
    }
}

TEST(Model, MorphedAndSkinnedOnesStandInTheirRestPose) {
    // The triangle is far out of view until its morph brings it to the origin. Its joint mirrors it and lifts it.
    const MeshVertex vertices[] = {
        {{99, -1, 0}, {0, 0, 1}, {}, {}}, {{101, -1, 0}, {0, 0, 1}, {}, {}}, {{100, 1, 0}, {0, 0, 1}, {}, {}}};
    const uint32_t indices[] = {0, 1, 2};
    const VertexJoints joints[] = {{{0}, {65535}}, {{0}, {65535}}, {{0}, {65535}}};
    const PointBounds bounds[] = {{{99, -1, 0}, {101, 1, 0}}};
    const Vec3 offsets[] = {{-200, 0, 0}, {-200, 0, 0}, {-200, 0, 0}};
    const MorphTarget targets[] = {{"", offsets, {}, {offsets[0], {}}}};
    const MeshData meshes[] = {{vertices, indices, 0, bounds[0].low, bounds[0].high, {}, {}, joints, bounds, targets}};
    const MaterialData materials[1] = {};
    const ModelNode nodes[] = {{.rest = {.position = {0, 3, 0}, .scale = {-1, 1, 1}}, .weight_count = 1}};
    const float weights[] = {0.5f};
    const SkinJoint skin_joints[1] = {};
    const SkinData skins[] = {{skin_joints}};
    const ModelPart parts[] = {{0, transform_matrix({0, 3, 0}, {-1, 1, 1}), 0, 0}};
    TestPack pack;
    pack.items.push_back(
        {"posed.glb", write_model_file(pack.arena, {materials, meshes, parts, {}, {}, nodes, weights, skins})});
    pack.mount();
    Screen screen;
    const ModelDesc lowered = {.model = load_model("posed.glb"), .position = {0, -3, 0}};
    EXPECT_THAT(middle_with(screen, only_sun({0, 0, -1}), lowered), IsAbout(white));
}

TEST(Model, BlendedOnesComeAfterOpaqueOnesFromFarToNear) {
    Screen screen;
    for (const bool perspective : {false, true}) {
        if (perspective) begin_3d(screen.canvas);
        set_lighting(screen.canvas, no_light);
        draw_model(screen.canvas,
                   {.model = cube_model, .position = {0, 0, 2}, .material = {.color = fade(red, 0.5f), .emission = 1}});
        draw_model(
            screen.canvas,
            {.model = cube_model, .position = {0, 0, -6}, .material = {.color = fade(red, 0.5f), .emission = 1}});
        draw_model(
            screen.canvas,
            {.model = cube_model, .position = {0, 0, -2}, .material = {.color = fade(green, 0.5f), .emission = 1}});
        draw_model(screen.canvas,
                   {.model = cube_model, .position = {0, 0, -4}, .material = {.color = blue, .emission = 1}});
        screen.show();
        EXPECT_THAT(screen.at_middle(), IsAbout(Color{128, 64, 64}));
    }
}

TEST(Model, ThoseInViewAreOneDrawForEachMesh) {
    Screen screen;
    begin_3d(screen.canvas);
    for (int i = 0; i < 100; ++i) {
        const Model model = i % 2 ? cube_model : plane_model;
        draw_model(screen.canvas,
                   {.model = model, .position = {i / 20.0f, 0, 0}, .material = {.color = hsv(i / 9.0f, 1, 1)}});
        for (const Vec3 away : {Vec3{20, 0, 0}, {0, -20, 0}, {0, 0, 20}, {0, 0, -2000}}) {
            draw_model(screen.canvas, {.model = model, .position = away});
        }
    }
    // Its centre is out of view, but its end is not.
    draw_model(screen.canvas, {.model = cube_model,
                               .position = {-30, 3, 0},
                               .scale = {1, 60, 1},
                               .rotation = rotation_about({0, 0, 1}, pi / 2)});
    screen.show();
    EXPECT_EQ(screen.statistics().meshes, 101);
    EXPECT_EQ(screen.statistics().draw_calls, 2);
}

TEST(Model, HidesSpritesOnlyInItsOwn3dView) {
    Screen screen;
    const auto draw_cube = [&](float z, Color color) {
        set_lighting(screen.canvas, no_light);
        draw_model(screen.canvas,
                   {.model = cube_model, .position = {0, 0, z}, .material = {.color = color, .emission = 1}});
    };
    const auto middle_of = [&](bool perspective, float z) {
        if (perspective) begin_3d(screen.canvas);
        draw_rect(screen.canvas, {.color = red});
        draw_cube(z, green);
        screen.show();
        return screen.at_middle();
    };
    EXPECT_THAT(middle_of(true, 2), IsAbout(green));
    EXPECT_EQ(middle_of(true, -2), red);
    EXPECT_EQ(middle_of(false, 2), red);

    begin_3d(screen.canvas);
    draw_cube(5, green);
    begin_3d(screen.canvas);
    draw_cube(-5, blue);
    screen.show();
    EXPECT_THAT(screen.at_middle(), IsAbout(blue));
}

TEST(Model, OnScreenIsPlacedFromTheTopAndLitByEarlierLighting) {
    Screen screen;
    set_lighting(screen.canvas, only_sun({0, -1, 0}));
    begin_screen(screen.canvas);
    draw_model(screen.canvas, {.model = sphere_model, .position = {50, 40, 0}, .scale = {60, 60, 60}});
    screen.show();
    EXPECT_GT(screen.at(50, 15).r, 200);
    EXPECT_EQ(screen.at(50, 60), black);
}

TEST_P(Models, EdgesAreSmoothOnlyWithMultisampling) {
    for (const int samples : {1, 4, 1000}) {
        Screen screen(GetParam(), samples);
        middle_with(screen, no_light,
                    {.model = cube_model,
                     .scale = {5, 5, 1},
                     .rotation = rotation_about({0, 0, 1}, 0.3f),
                     .material = {.color = white, .emission = 2}});
        int partly_covered = 0;
        for (int i = 0; i < Screen::width * Screen::height; ++i) {
            partly_covered += screen.picture.pixels[i].r > 10 && screen.picture.pixels[i].r < 245;
        }
        EXPECT_EQ(partly_covered > 0, samples > 1);
    }
}

}  // namespace
}  // namespace rondo::test
