#include "assets/assets.h"
#include "cook/importers/shader/shader.h"
#include "gpu/backend.h"
#include "render/stage.h"
#include "shaders/hooked_mesh_shader.h"
#include "shaders/post_process_shader.h"
#include "support/program.h"

namespace rondo::test {
namespace {

using testing::HasSubstr;

RONDO_ON_EACH_API(Shaders);

Shader add_cooked(TestPack& pack, Bytes file) {
    const char* name = push_text(pack.arena, (std::to_string(pack.items.size()) + ".glsl").c_str());
    ByteWriter copy = {pack.arena};
    write_bytes(copy, file.data, file.size);
    pack.items.push_back({name, written_bytes(copy)});
    return {detail::hash_name(name)};
}

Shader add_shader(TestPack& pack, std::string_view source) {
    Import import;
    return add_cooked(pack, view_of(cook_shader(import, bytes_of(source))));
}

/// The samples were cooked from the files in tests/render/shaders/, and are never cooked again.
Shader add_sample(TestPack& pack, const std::string& name) {
    return add_cooked(pack, bytes_of(read_all(source_dir / "tests/formats/samples" / (name + ".cooked"))));
}

TEST_P(Shaders, EffectsChainInOrderUnderWhatFollows) {
    TestPack pack;
    const Shader turn = add_shader(pack, "vec4 post_process(vec2 uv) { return picture(uv).brga; }");
    const Shader shift = add_shader(pack, R"(
        vec4 post_process(vec2 uv) { return picture(uv - parameters[3].xy / picture_size) * parameters[0]; })");
    pack.mount();
    Screen screen(GetParam());
    for (const bool has_model : {false, true}) {
        draw_rect(screen.canvas, {.color = red});
        if (has_model) draw_model(screen.canvas, {.model = cube_model, .position = {-4, 0, 0}});
        post_process(screen.canvas, {.shader = turn});
        draw_rect(screen.canvas, {.center = {0, 2}, .color = red});
        post_process(screen.canvas, {.shader = shift, .parameters = {{1, 0.5f, 1, 1}, {}, {}, {40, 20}}});
        draw_model(screen.canvas, {.model = has_model ? cube_model : Model{}, .material = {.unlit = true}});
        begin_screen(screen.canvas);
        draw_rect(screen.canvas, {.center = {10, 10}, .size = {8, 8}, .color = green});
        screen.show();
        EXPECT_THAT(screen.at(200, 120), IsAbout(rgb(0x008000)));
        EXPECT_EQ(screen.at(200, 80), red);
        EXPECT_THAT(screen.at_middle(), IsAbout(has_model ? white : black));
        EXPECT_EQ(screen.at(10, 10), green);
    }
}

TEST_P(Shaders, EffectInATargetGetsTheTimeAndAnImage) {
    TestPack pack;
    const Shader shader = add_shader(pack, R"(
        float twice = 2 * time;
        vec4 post_process(vec2 uv) { return vec4(twice, extra_image(uv).g, picture(uv).b, 1); })");
    const Image top = pack.add_image(
        1, 2, [](int, int y) { return y == 0 ? green : black; }, ImageFilter::Nearest);
    pack.mount();
    Screen screen(GetParam());
    Stage stage;
    for (int i = 0; i < 15; ++i) stage.tick();
    stage.begin(screen);
    begin_target(screen.canvas, {.image = render_target("lens"), .background = blue});
    post_process(screen.canvas, {.shader = shader, .extra_image = top});
    end_target(screen.canvas);
    draw_sprite(screen.canvas, {.image = render_target("lens"), .size = {4, 4}});
    screen.show();
    EXPECT_THAT(screen.at(160, 80), IsAbout(rgb(0x80ffff)));
    EXPECT_THAT(screen.at(160, 120), IsAbout(rgb(0x8000ff)));
    EXPECT_EQ(screen.at(10, 10), black);
}

void draw_yard(Canvas& canvas, const ModelDesc& model) {
    begin_3d(canvas, {.position = {0, 6, 9}});
    set_lighting(canvas,
                 {.fog_color = blue, .fog_start = 8, .fog_end = 30, .shadow_distance = 20, .shadow_resolution = 256});
    draw_point_light(canvas, {.position = {3, 2, 2}, .color = red, .intensity = 4});
    draw_model(canvas, {.model = plane_model, .scale = {12, 1, 12}});
    draw_model(canvas, model);
}

TEST_P(Shaders, MaterialGetsTheLightShadowAndFogOfThePlainOneThatItMimics) {
    TestPack pack;
    // Its names are some of the engine's own.
    const Shader shader = add_shader(pack, R"(
        const float table[2] = float[](0.25, 1.0);
        vec3 unit(vec3 light) { return mod(light, 2.0); }
        void change_vertex(inout Vertex vertex) { vertex.position += parameters[0].xyz; }
        void change_surface(inout Surface surface) {
            surface.color = unit(parameters[1].rgb);
            surface.roughness = table[int(parameters[1].w)];
        })");
    pack.mount();
    Screen screen(GetParam());
    draw_yard(screen.canvas, {sphere_model, {1.5f, 3, 0}, {3, 3, 3}, {}, {.color = rgb(0xffff00), .roughness = 0.25f}});
    const Picture plain = screen.show();
    const Material material = {.shader = shader, .parameters = {{0.5f, 1, 0}, {1, 1, 0, 0}}};
    draw_yard(screen.canvas, {sphere_model, {}, {3, 3, 3}, {}, material});
    EXPECT_LE(count_different(screen.show(), plain), 8);
}

TEST_P(Shaders, EntitiesWithParametersOfTheirOwnAreOneDraw) {
    TestPack pack;
    const Shader shader = add_shader(pack, "void change_surface(inout Surface s) { s.color = parameters[1].rgb; }");
    pack.mount();
    Screen screen(GetParam());
    Stage stage;
    Entity last;
    stage.tick([&] {
        for (const float x : {0.0f, 1.0f}) {
            const Material material = {.unlit = true, .shader = shader, .parameters = {{}, {x, 1 - x}}};
            last = spawn(stage.world(), {.model = cube_model, .position = {4 * x, 0, 0}, .material = material});
        }
    });
    stage.show(screen);
    EXPECT_EQ(screen.statistics().draw_calls, 1);
    EXPECT_THAT(screen.at_middle(), IsAbout(green));
    EXPECT_THAT(screen.at(240, 100), IsAbout(red));
    stage.show(screen);
    EXPECT_EQ(screen.statistics().instance_bytes, 0u);
    stage.tick([&] { get_component<EntityModel>(stage.world(), last)->material.parameters[1] = {0, 0, 1}; });
    stage.show(screen);
    EXPECT_THAT(screen.at(240, 100), IsAbout(blue));
}

TEST_P(Shaders, SamplesOfVersion1StillDraw) {
    TestPack pack;
    const Shader material = add_sample(pack, "shader_material_1");
    const Shader effect = add_sample(pack, "shader_effect_1");
    const Image checks = pack.add_image(
        8, 8, [](int x, int y) { return (x + y) % 2 ? white : blue; }, ImageFilter::Nearest);
    pack.mount();
    Screen screen(GetParam());
    draw_yard(
        screen.canvas,
        {sphere_model,
         {0, 2.5f, 0},
         {4, 4, 4},
         {},
         {.double_sided = true, .shader = material, .parameters = {{0.15f}, {1, 0.4f, 0}}, .extra_image = checks}});
    post_process(screen.canvas, {.shader = effect, .parameters = {{0.8f}}});
    screen.show();
    screen.expect_picture("shaders");
}

TEST_P(Shaders, MissingOrMisusedOneIsMagentaAndToldOnce) {
    TestPack pack;
    const Shader effect = add_sample(pack, "shader_effect_1");
    pack.mount();
    Screen screen(GetParam());
    const auto count_magenta = [&] {
        return std::count(screen.picture.pixels, screen.picture.pixels + Screen::width * Screen::height, rgb(0xff00ff));
    };
    const std::string missing = GetParam() == Api::Gl ? "gone.glsl" : "lost.glsl";
    testing::internal::CaptureStderr();
    for (int frame = 0; frame < 2; ++frame) {
        draw_model(screen.canvas, {cube_model, {}, {4, 4, 4}, {}, {.unlit = true, .shader = effect}});
        screen.show();
        EXPECT_NEAR(count_magenta(), 80 * 80 / 2.0, 200);
        post_process(screen.canvas, {.shader = load_shader(missing.c_str())});
        screen.show();
        EXPECT_NEAR(count_magenta(), Screen::width * Screen::height / 8.0, 2100);
    }
    const std::string log = testing::internal::GetCapturedStderr();
    EXPECT_THAT(log, HasSubstr("shader \"0.glsl\" is for post_process"));
    EXPECT_THAT(log, HasSubstr("shader \"" + missing + "\" not found"));
    EXPECT_EQ(std::count(log.begin(), log.end(), '\n'), 2) << log;
}

TEST(ShaderLanguages, HlslCompilesWithTheEnginesAroundIt) {
    TestPack pack;
    const Shader material = add_sample(pack, "shader_material_1");
    const Shader effect = add_sample(pack, "shader_effect_1");
    pack.mount();
    const auto expect_compiles = [&](const char* stage, const char* host, const char* hook) {
        const auto [before, inserted, after] = gpu::insert_hook(host, hook);
        EXPECT_EQ(inserted, hook);
        write_all(pack.folder.path / "code", std::string(before.begin(), before.end()) + inserted + after);
        const Outcome outcome =
            run_program({RONDO_GLSLANG, "-D", "-V", "-Od", "-e", "main", "-S", stage, "code"}, {}, pack.folder.path);
        EXPECT_EQ(outcome.status, 0) << outcome.output;
    };
    expect_compiles("vert", hooked_mesh_shader.hlsl.vertex, shader_data(material)->vertex.hlsl);
    expect_compiles("frag", hooked_mesh_shader.hlsl.fragment, shader_data(material)->surface.hlsl);
    expect_compiles("frag", post_process_shader.hlsl.fragment, shader_data(effect)->post_process.hlsl);
}

}  // namespace
}  // namespace rondo::test
