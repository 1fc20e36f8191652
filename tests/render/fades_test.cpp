#include "render/lighting.h"

namespace rondo::test {
namespace {

RONDO_ON_EACH_API(Fades);

/// A red square in front of a wider green one, in one mesh, with the one behind first.
Model add_layers(TestPack& pack) {
    std::vector<MeshVertex> vertices;
    for (const auto& [half, z, color] : {std::tuple{1.0f, -0.5f, green}, {0.5f, 0.5f, red}}) {
        for (const Vec2 corner : {Vec2{-1, -1}, {1, -1}, {1, 1}, {-1, 1}}) {
            vertices.push_back({{corner.x * half, corner.y * half, z}, {0, 0, 1}, {}, color});
        }
    }
    const uint32_t indices[] = {0, 1, 2, 0, 2, 3, 4, 5, 6, 4, 6, 7};
    const MeshData mesh[] = {{{vertices.data(), 8}, indices, 0, {-1, -1, -0.5f}, {1, 1, 0.5f}}};
    const MaterialData material[] = {{.unlit = true}};
    const ModelPart part[1] = {};
    pack.items.push_back({"layers.glb", write_model_file(pack.arena, {material, mesh, part, {}, {}})});
    pack.mount();
    return load_model("layers.glb");
}

TEST_P(Fades, HideTheInsideOfAModelButNotOtherModels) {
    TestPack pack;
    const Model layers = add_layers(pack);
    Screen screen(GetParam());
    const ModelDesc faded = {.model = layers, .material = {.color = fade(white, 0.5f)}};
    EXPECT_THAT(middle_with(screen, {}, faded), IsAbout(rgb(0x800000)));

    begin_3d(screen.canvas);
    draw_model(screen.canvas, faded);
    draw_model(screen.canvas, {.model = layers, .position = {0, 0, -3}, .material = faded.material});
    screen.show();
    EXPECT_THAT(screen.at_middle(), IsAbout(rgb(0xc00000)));

    const Material glass = {.color = faded.material.color, .transparency = Transparency::Blend};
    EXPECT_THAT(middle_with(screen, {}, {.model = layers, .material = glass}), IsAbout(rgb(0x804000)));
}

TEST(Fade, OfModelsThatStandApartSharesItsDraws) {
    TestPack pack;
    const Model layers = add_layers(pack);
    Screen screen;
    for (int i = 0; i < 12; ++i) {
        const Color color = fade(white, 0.1f + i / 20.0f);
        draw_model(screen.canvas,
                   {layers, {i % 4 * 4 - 6.0f, i - i % 4 - 4.0f, i * 0.1f}, {1, 1, 1}, {}, {.color = color}});
    }
    screen.show();
    EXPECT_EQ(screen.statistics().meshes, 12);
    EXPECT_EQ(screen.statistics().draw_calls, 2);
}

TEST_P(Fades, LetThroughAsMuchOfTheSunAsTheyLack) {
    Screen screen(GetParam());
    LightingDesc lighting = only_sun({0, 0, -1});
    lighting.shadow_distance = 20;
    lighting.shadow_resolution = 256;
    for (const float alpha : {0.01f, 0.25f, 0.5f, 0.75f, 0.99f}) {
        begin_3d(screen.canvas);
        set_lighting(screen.canvas, lighting);
        draw_model(screen.canvas, {cube_model, {0, 0, 20}, {4, 4, 1}, {}, {.color = fade(white, alpha)}});
        draw_model(screen.canvas, {cube_model, {}, {20, 20, 1}});
        screen.show();
        const float light = std::round(4 * (1 - alpha)) / 4;
        EXPECT_LE(difference(screen.at_middle(), light > 0 ? grey(light) : black), 2) << "at " << alpha;
    }
}

}  // namespace
}  // namespace rondo::test
