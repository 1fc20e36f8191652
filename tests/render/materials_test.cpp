#include "render/lighting.h"

namespace rondo::test {
namespace {

RONDO_ON_EACH_API(Materials);

ModelDesc wall(const Material& material, Model model = cube_model) {
    return {.model = model, .scale = {6, 6, 1}, .material = material};
}

/// Appendix B of the glTF specification, times pi, for a grey surface that faces the eye.
double gltf_brdf(double base, double metallic, double roughness, double light_angle) {
    const double alpha2 = std::pow(roughness, 4);
    const double n_l = std::cos(light_angle);
    const double n_h = std::cos(light_angle / 2);
    const double distribution = alpha2 / std::pow(n_h * n_h * (alpha2 - 1) + 1, 2);
    const double visibility = 0.5 / (n_l + std::sqrt(alpha2 + (1 - alpha2) * n_l * n_l));
    const auto fresnel = [&](double f0) { return f0 + (1 - f0) * std::pow(1 - n_h, 5); };
    const double dielectric = std::lerp(base, distribution * visibility, fresnel(0.04));
    return std::lerp(dielectric, distribution * visibility * fresnel(base), metallic) * n_l;
}

TEST_P(Materials, ReflectAsGltfDefines) {
    Screen screen(GetParam());
    for (const float metallic : {0.0f, 1.0f}) {
        for (const float roughness : {0.5f, 0.8f}) {
            for (const float angle : {0.5f, 1.0f}) {
                const Material material = {.color = grey(0.3), .metallic = metallic, .roughness = roughness};
                EXPECT_THAT(middle_with(screen, only_sun({0, -sine(angle), -cosine(angle)}), wall(material)),
                            IsAbout(grey(gltf_brdf(0.3, metallic, roughness, angle))));
            }
        }
    }
}

TEST(Material, MapsAreReadFromTheirOwnChannels) {
    TestPack pack;
    const Image rough_metal = pack.add_plain_image({0, 204, 255});
    const Image occlusion = pack.add_plain_image({102, 0, 0});
    const Image glow = pack.add_plain_image(grey(0.5));
    const Model half_occluded = pack.add_square({.occlusion_strength = 0.5f, .occlusion_texture = {occlusion}});
    const Model glowing = pack.add_square({.emission = {0.4f, 0.4f, 0.4f}, .emission_texture = {glow}});
    pack.mount();
    Screen screen;
    const LightingDesc sun = only_sun({0, -sine(0.5f), -cosine(0.5f)});
    EXPECT_THAT(middle_with(screen, sun, wall({.color = grey(0.3), .metallic_roughness_map = rough_metal})),
                IsAbout(grey(gltf_brdf(0.3, 1, 0.8, 0.5))));

    LightingDesc ambient = no_light;
    ambient.sky_color = ambient.ground_color = white;
    EXPECT_THAT(middle_with(screen, ambient, wall({.occlusion_map = occlusion})), IsAbout(grey(0.4)));
    EXPECT_THAT(middle_with(screen, ambient, wall({}, half_occluded)), IsAbout(grey(0.7)));
    EXPECT_THAT(middle_with(screen, only_sun({0, 0, -1}), wall({}, half_occluded)), IsAbout(white));

    EXPECT_THAT(middle_with(screen, no_light, wall({}, glowing)), IsAbout(grey(0.2)));
    EXPECT_THAT(middle_with(screen, no_light, wall({.emission_map = glow})), IsAbout(grey(0.5)));
}

/// A square with the first UVs as usual, and whatever else is given.
Model add_detailed_square(TestPack& pack, const char* name, const MaterialData& material, Span<const Vec2> second_uvs,
                          Span<const VertexTangent> tangents) {
    const MeshVertex vertices[] = {{{-0.5f, -0.5f, 0}, {0, 0, 1}, {0, 1}, {}},
                                   {{0.5f, -0.5f, 0}, {0, 0, 1}, {1, 1}, {}},
                                   {{0.5f, 0.5f, 0}, {0, 0, 1}, {1, 0}, {}},
                                   {{-0.5f, 0.5f, 0}, {0, 0, 1}, {0, 0}, {}}};
    const uint32_t indices[] = {0, 1, 2, 0, 2, 3};
    const MeshData meshes[] = {
        {vertices, indices, 0, vertices[0].position, vertices[2].position, second_uvs, tangents}};
    const ModelPart parts[1] = {};
    pack.items.push_back({name, write_model_file(pack.arena, {{&material, 1}, meshes, parts, {}, {}})});
    return {detail::hash_name(name)};
}

TEST_P(Materials, NormalMapsTiltRightAndUpWithOrWithoutTangents) {
    TestPack pack;
    // The normal (0.36, 0.48, 0.8).
    const MaterialData material = {.normal_texture = {pack.add_plain_image({173, 189, 230})}, .double_sided = true};
    constexpr VertexTangent right = {VertexTangent::one, 0, 0, VertexTangent::one};
    const VertexTangent tangents[] = {right, right, right, right};
    const Model models[] = {pack.add_square(material), add_detailed_square(pack, "a.glb", material, {}, tangents)};
    pack.mount();
    Screen screen(GetParam());
    for (const Model model : models) {
        const auto lit_from = [&](Vec3 side, Vec3 scale, float yaw = 0) {
            return middle_with(screen, only_sun(-side), {model, {}, scale, rotation_about({0, 1, 0}, yaw)});
        };
        EXPECT_THAT(lit_from({1, 0, 0}, {3, 3, 3}), IsAbout(grey(0.36)));
        EXPECT_THAT(lit_from({0, 1, 0}, {3, 3, 3}), IsAbout(grey(0.48)));
        EXPECT_THAT(lit_from({-1, 0, 0}, {-3, 3, 3}), IsAbout(grey(0.36)));
        EXPECT_THAT(lit_from({0, 1, 0}, {-3, 3, 3}), IsAbout(grey(0.48)));
        EXPECT_THAT(lit_from({0, -1, 0}, {3, 3, 3}, pi), IsAbout(grey(0.48)));
    }
}

TEST(Material, MapsHaveTheirOwnUvsAndAnInstanceCanShiftTheFirst) {
    TestPack pack;
    const Image left_red = pack.add_image(
        2, 1, [](int x, int) { return x == 0 ? red : blue; }, ImageFilter::Nearest);
    const Vec2 all_right[] = {{0.75f, 0}, {0.75f, 0}, {0.75f, 0}, {0.75f, 0}};
    const MaterialData material = {.emission = {1, 1, 1}, .emission_texture = {.image = left_red, .second_uvs = true}};
    const Model second = add_detailed_square(pack, "a.glb", material, all_right, {});
    pack.mount();
    Screen screen;
    middle_with(screen, no_light, wall({}, second));
    EXPECT_EQ(screen.at(130, 100), blue);

    middle_with(screen, no_light, wall({.image = left_red, .uv_scale = {2, 1}, .uv_offset = {0.5f, 0}, .unlit = true}));
    for (int quarter = 0; quarter < 4; ++quarter)
        EXPECT_EQ(screen.at(120 + 27 * quarter, 100), quarter % 2 ? red : blue);
}

TEST(Material, OverridesTransparencyAndSides) {
    TestPack pack;
    const Image faint = pack.add_plain_image(fade(red, 0.4f));
    const Model square = pack.add_square({});
    pack.mount();
    Screen screen;
    const auto over_blue = [&](Transparency transparency, uint8_t cutoff = 0) {
        set_background(screen.canvas, blue);
        return middle_with(screen, {},
                           wall({.image = faint, .transparency = transparency, .alpha_cutoff = cutoff, .unlit = true}));
    };
    EXPECT_EQ(over_blue(Transparency::Opaque), red);
    EXPECT_EQ(over_blue(Transparency::CutOut), blue);
    EXPECT_EQ(over_blue(Transparency::CutOut, 102), red);
    EXPECT_EQ(over_blue(Transparency::CutOut, 103), blue);
    EXPECT_THAT(over_blue(Transparency::Blend), IsAbout(rgb(0x660099)));
    EXPECT_THAT(over_blue(Transparency::Add), IsAbout(rgb(0x6600ff)));
    const ModelDesc turned = {
        square, {}, {1, 1, 1}, rotation_about({0, 1, 0}, pi), {.unlit = true, .double_sided = true}};
    EXPECT_EQ(middle_with(screen, {}, turned), white);
}

TEST_P(Materials, UnlitColoursAndSpritesAreExactInAnyLight) {
    Screen screen(GetParam());
    set_lighting(screen.canvas, {.sun_intensity = 9, .exposure = 3});
    begin_screen(screen.canvas);
    const auto color_of = [](int i) { return rgb(i << 16 | (255 - i) << 8 | i * 7 % 256); };
    for (int i = 0; i < 256; ++i) {
        draw_model(screen.canvas,
                   {cube_model, {i + 0.5f, 10, 0}, {1, 8, 1}, {}, {.color = color_of(i), .unlit = true}});
        draw_rect(screen.canvas, {.center = {i + 0.5f, 30}, .size = {1, 8}, .color = color_of(i)});
    }
    screen.show();
    for (int i = 0; i < 256; ++i) {
        EXPECT_EQ(screen.at(i, 10), color_of(i));
        EXPECT_EQ(screen.at(i, 30), color_of(i));
    }
}

TEST(Billboard, FacesTheCameraOrStaysUpright) {
    TestPack pack;
    const Image sheet = pack.add_image(
        4, 2, [](int x, int y) { return x < 2    ? green
                                        : y == 0 ? red
                                                 : blue; }, ImageFilter::Nearest);
    pack.mount();
    Screen screen;
    const auto show = [&](Vec3 eye, const BillboardDesc& desc) {
        begin_3d(screen.canvas, {.position = eye, .field_of_view = 2 * arc_tangent(1, 10)});
        draw_billboard(screen.canvas, desc);
        screen.show();
    };
    // One unit is 100 pixels.
    for (const Vec3 eye : {Vec3{0, 0, 10}, {-6, 8, 0}, {0, -6, -8}}) {
        show(eye, {.size = {1, 0.5f}});
        EXPECT_NEAR(screen.ink(), 5000, 10);
        show(eye, {.size = {1, 0.5f}, .billboard = BillboardMode::Upright});
        EXPECT_NEAR(screen.ink(), 500 * length(Vec2{eye.x, eye.z}), 20);
    }
    show({6, 8, 0}, {.image = sheet, .region = {2, 0, 2, 2}});
    EXPECT_EQ(screen.at(112, 60), red);
    EXPECT_EQ(screen.at(207, 140), blue);
}

TEST(BlobShadow, FadesAlikeIn2dAnd3d) {
    Screen screen;
    set_background(screen.canvas, white);
    draw_blob_shadow_2d(screen.canvas, {.size = {8, 8}, .color = black});
    const Picture flat = screen.show();
    EXPECT_THAT(screen.at_middle(), IsAbout(black));
    EXPECT_EQ(screen.at(220, 160), white);

    begin_3d(screen.canvas,
             {.position = {0, 100, 0}, .up = {0, 0, -1}, .field_of_view = 2 * arc_tangent(5, 100), .near_plane = 1});
    draw_model(screen.canvas, {.model = plane_model, .scale = {50, 1, 50}, .material = {.unlit = true}});
    draw_blob_shadow_3d(screen.canvas, {.radius = 4, .color = black});
    EXPECT_LE(difference(screen.show(), flat), 10);
}

TEST_P(Materials, DebugLinesAreHiddenByModelsUnlessOnTop) {
    Screen screen(GetParam(), 1);
    for (const bool on_top : {false, true}) {
        draw_model(screen.canvas, {cube_model, {}, {4, 4, 4}, {}, {.color = blue, .unlit = true}});
        draw_debug_line(screen.canvas, {{-5, -0.025f, 0}, {5, -0.025f, 0}, red, on_top});
        screen.show();
        EXPECT_EQ(screen.at(80, 100), red);
        EXPECT_EQ(screen.at_middle(), on_top ? red : blue);
        EXPECT_NEAR(screen.ink(), on_top ? 200 : 120, 2);
    }
    draw_debug_box(screen.canvas, {.center = {0.025f, 0.025f, 0}, .size = {4, 2, 1}});
    screen.show();
    EXPECT_NEAR(screen.ink(), 2 * (80 + 40), 4);
}

}  // namespace
}  // namespace rondo::test
