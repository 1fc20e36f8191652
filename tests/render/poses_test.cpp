#include <rondo/animation.h>

#include "cook/importers/shader/shader.h"
#include "render/puppet.h"
#include "render/stage.h"

namespace rondo::test {
namespace {

RONDO_ON_EACH_API(Poses);

TEST_P(Poses, MatchTheVerticesThatTheCpuMovesAndSoDoTheirShadows) {
    constexpr float moments[] = {0.1f, 0.45f, 0.8f};
    constexpr const char* names[] = {"early.glb", "middle.glb", "late.glb"};
    const Puppet puppet;
    TestPack pack;
    pack.items.push_back({"puppet.glb", write_model_file(pack.arena, puppet.model)});
    for (int i = 0; i < 3; ++i) pack.items.push_back({names[i], puppet.write_frozen(pack.arena, moments[i])});
    Import import;
    const Buffer idle_shader = cook_shader(import, bytes_of("void change_vertex(inout Vertex vertex) {}"));
    pack.items.push_back({"idle.glsl", view_of(idle_shader)});
    pack.mount();
    Screen screen(GetParam());
    const auto show_before_a_wall = [&] {
        set_lighting(screen.canvas,
                     {.sun_direction = {0.5f, -0.2f, -1}, .shadow_distance = 20, .shadow_resolution = 256});
        draw_model(screen.canvas, {.model = cube_model, .position = {0, 0, -4}, .scale = {30, 30, 1}});
        return screen.show();
    };

    Stage stage;
    Entity entity;
    stage.tick([&] {
        set_camera(stage.world(), Camera3D{});
        entity = spawn(stage.world(), {.model = load_model("puppet.glb")});
    });
    stage.begin(screen);
    const Picture without = show_before_a_wall();
    EXPECT_EQ(screen.statistics().meshes, 1);

    for (int i = 0; i < 3; ++i) {
        stage.tick([&] {
            play_animation(stage.world(), entity, "wave", {.speed = 0});
            set_animation_time(stage.world(), entity, moments[i]);
            // The last pose also goes through a shader of the game's.
            if (i == 2) get_component<EntityModel>(stage.world(), entity)->material.shader = load_shader("idle.glsl");
        });
        stage.begin(screen);
        const Picture posed = show_before_a_wall();
        EXPECT_GT(count_different(posed, without), 2000);
        begin_3d(screen.canvas);
        draw_model(screen.canvas, {.model = load_model(names[i])});
        EXPECT_LE(count_different(show_before_a_wall(), posed), 8) << "at " << moments[i];
        // It loops, in both directions.
        begin_3d(screen.canvas);
        draw_model(screen.canvas, {.model = load_model("puppet.glb"), .pose = {"wave", moments[i] + 2 * (i - 1)}});
        EXPECT_LE(count_different(show_before_a_wall(), posed), 8) << "at " << moments[i];
    }
}

TEST(Pose, HoldsItsEndUnlessItLoopsAndAnUnknownOneIsReportedOnce) {
    const Puppet puppet;
    TestPack pack;
    pack.items.push_back({"puppet.glb", write_model_file(pack.arena, puppet.model)});
    pack.items.push_back({"end.glb", puppet.write_frozen(pack.arena, 1)});
    pack.mount();
    Screen screen;
    const auto show = [&](const char* model, const PoseDesc& pose, float x = 0) {
        draw_model(screen.canvas, {.model = load_model(model), .position = {x, 0, 0}, .pose = pose});
        return screen.show();
    };
    EXPECT_LE(count_different(show("puppet.glb", {"wave", 7.5f, false}), show("end.glb", {})), 8);

    const Picture at_rest = show("puppet.glb", {}, 50);
    EXPECT_GT(screen.ink(), 100);
    testing::internal::CaptureStderr();
    for (int i = 0; i < 2; ++i) EXPECT_EQ(difference(show("puppet.glb", {"Wave"}, 50), at_rest), 0);
    const std::string log = testing::internal::GetCapturedStderr();
    EXPECT_THAT(log, testing::HasSubstr(R"("puppet.glb" has no animation "Wave"; did you mean "wave"?)"));
    EXPECT_EQ(log.find("Wave"), log.rfind("Wave"));
}

TEST(Pose, CrowdInDifferentPosesSharesItsDraws) {
    const Puppet puppet;
    TestPack pack;
    pack.items.push_back({"puppet.glb", write_model_file(pack.arena, puppet.model)});
    pack.mount();
    Screen screen;
    Stage stage;
    stage.tick([&] {
        for (int i = 0; i < 50; ++i) {
            const Entity entity = spawn(stage.world(), {.model = load_model("puppet.glb")});
            play_animation(stage.world(), entity, "wave", {.start_seconds = 0.4f + i / 100.0f});
        }
    });
    stage.show(screen);
    EXPECT_EQ(screen.statistics().meshes, 100);
    EXPECT_EQ(screen.statistics().draw_calls, 2);
}

}  // namespace
}  // namespace rondo::test
