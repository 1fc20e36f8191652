#include <gmock/gmock.h>
#include <rondo/animation.h>
#include <rondo/queries.h>
#include <rondo/ticks.h>

#include "assets/assets.h"
#include "playing.h"
#include "sim/animation/animator.h"

namespace rondo::test {
namespace {

using testing::HasSubstr;

// "Walk" takes the arm from X = 0 to 2 in a second, and "Turn" gives it a quarter turn about Z.
const std::string hero = R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}],
    "nodes": [{"name": "Arm", "mesh": 0, "children": [1]}, {"name": "Hand", "translation": [0, 1, 0]}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 3}}]}],
    "animations": [
        {"name": "Walk", "samplers": [{"input": 0, "output": 1}],
         "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}]},
        {"name": "Turn", "samplers": [{"input": 0, "output": 2}],
         "channels": [{"sampler": 0, "target": {"node": 0, "path": "rotation"}}]}],
    "accessors": [{"bufferView": 0, "componentType": 5126, "count": 2, "type": "SCALAR"},
                  {"bufferView": 0, "byteOffset": 8, "componentType": 5126, "count": 2, "type": "VEC3"},
                  {"bufferView": 0, "byteOffset": 32, "componentType": 5126, "count": 2, "type": "VEC4"},
                  {"bufferView": 0, "byteOffset": 64, "componentType": 5126, "count": 3, "type": "VEC3"}],
    "bufferViews": [{"buffer": 0, "byteLength": 100}], "buffers": [{"uri": "hero.bin", "byteLength": 100}]})";
constexpr float numbers[] = {0, 1,           0,           0, 0, 2, 0, 0, 0, 0, 0, 1, 0,
                             0, 0.70710678f, 0.70710678f, 0, 0, 0, 1, 0, 0, 0, 1, 0};

struct HeroGame : GameFolder {
    HeroGame()
        : GameFolder(R"(
        struct Game { Entity hero, sword; Vec3 tip; String<32> steps; bool finished; float time; };
        constexpr AnimationMarker markers[] = {{"Walk", 0.503f, 'r'}, {"Walk", 0.501f, 'l'}, {"Turn", 9, 'e'}};
        static void start(World& world, Game& game) {
            game.hero = spawn(world, {.model = load_model("hero.gltf"), .position = {10, 0, 0}});
            game.sword = spawn(world);
            attach_to_joint(world, game.sword, game.hero, "Hand", {.position = {0, 1, 0}});
        }
        static void tick(World& world, Game& game, const Input&) {
            const int64_t now = tick_count(world);
            set_paused(world, now >= 31 && now < 41);
            if (now < 130) play_animation(world, game.hero, "Walk");
            else play_animation(world, game.hero, "Turn", {.loop = false, .speed = 2});
            if (now < 2) RONDO_ASSERT(!play_animation(world, game.hero, "walk"));
            Scratch scratch;
            for (const AnimationMarker& marker : passed_markers(scratch, world, game.hero, markers)) {
                const char letter[] = {static_cast<char>(marker.id), 0};
                append(game.steps, letter);
            }
            game.tip = world_position(world, game.sword);
            game.finished = has_animation_finished(world, game.hero);
            game.time = animation_time(world, game.hero);
        })") {
        write("assets/hero.gltf", hero);
        write("assets/hero.bin", {reinterpret_cast<const char*>(numbers), sizeof numbers});
    }
};

TEST(Animation, PlaysPausesRewindsMigratesAndOutlivesANewCookOfItsModel) {
    const HeroGame folder;
    Playing playing(folder);
    playing.run(16);
    EXPECT_NEAR(playing.state().number("x"), 10.5, 1e-5);
    EXPECT_NEAR(playing.state().number("y"), 2, 1e-5);
    playing.run(25);
    EXPECT_NEAR(playing.state().number("time"), 31.0 / 60, 1e-6);
    EXPECT_EQ(playing.state()["steps"], "lr");

    playing.run(159);
    const Event end = playing.state();
    const uint64_t hash = hash_simulation(playing.game.simulation);
    EXPECT_EQ(end["steps"], "lrlre");
    EXPECT_EQ(end["finished"], "true");
    EXPECT_NEAR(end.number("x"), 8, 1e-5);
    ASSERT_FALSE(seek_game(playing.game, 135));
    playing.run(65);
    EXPECT_EQ(hash_simulation(playing.game.simulation), hash);

    playing.edit("Entity hero,", "double added; Entity hero,");
    ASSERT_FALSE(seek_game(playing.game, 135));
    playing.run(65);
    EXPECT_EQ(replaced(playing.state().line, "\"added\":0,", ""), end.line);

    const auto cook = [&](const std::string& model) {
        const uint64_t before = content_hash();
        folder.write("assets/hero.gltf", model);
        playing.wait_for([&] { return content_hash() != before; });
        playing.run(2);
    };
    cook(replaced(replaced(hero, "Turn", "Spin"), "Hand", "Claw"));
    EXPECT_NEAR(playing.state().number("x"), 8, 1e-5);
    // Now "Turn" is the first animation, and does what "Walk" did.
    cook(replaced(replaced(hero, "Turn", "Spin"), "Walk", "Turn"));
    EXPECT_NEAR(playing.state().number("x"), 12, 1e-5);
    EXPECT_FALSE(playing.session.fault);
}

TEST(Animation, RidesTheBoneOfANameAtItsOwnScaleAndPlaysAFinishedOneAgain) {
    const HeroGame folder;
    folder.edit("static void tick(World& world, Game& game, const Input&) {",
                "static void tick(World& world, Game& game, const Input&) { if (game.hero) return;");
    // The arm's mesh has the name of the bone under it, which is scaled at rest.
    folder.write("assets/hero.gltf", replaced(replaced(hero, "Arm", "Hand"), "\"translation\": [0, 1, 0]",
                                              R"("translation": [0, 1, 0], "scale": [100, 100, 100])"));
    Playing playing(folder);
    World& world = *playing.game.simulation.world;
    const Entity holder = spawn(world, {.model = load_model("hero.gltf"), .scale = {2, 2, 2}});
    const Entity hat = spawn(world, {.scale = {0.5f, 0.5f, 0.5f}});
    EXPECT_LT(distance(joint_transform(world, holder, "Hand").position, {0, 2, 0}), 1e-5);
    for (int i = 0; i < 2; ++i) attach_to_joint(world, hat, holder, "Hand", {{1, 0, 0}, {3, 3, 3}});
    playing.run(2);
    EXPECT_LT(distance(position_of(world, hat), {1, 1, 0}), 1e-5);
    EXPECT_NEAR(scale_of(world, hat).x, 1.5, 1e-5);
    set_scale(world, hat, {2, 1, 1});
    playing.run(2);
    EXPECT_LT(distance(scale_of(world, hat), {6, 3, 3}), 1e-5);
    EXPECT_TRUE(detach_from_joint(world, hat));
    EXPECT_EQ(scale_of(world, hat), (Vec3{2, 1, 1}));

    const auto turn = [&] { play_animation(world, holder, "Turn", {.loop = false, .speed = 20}); };
    for (int i = 0; i < 6; ++i) turn(), playing.run(1);
    set_paused(world, true), playing.run(3);
    set_paused(world, false), playing.run(1);
    turn();
    EXPECT_TRUE(has_animation_finished(world, holder));
    playing.run(2);
    turn();
    EXPECT_FALSE(has_animation_finished(world, holder));
    EXPECT_EQ(animation_time(world, holder), 0);
}

TEST(Animation, ListsAModelsPartsAndBlendsAnInterruptedFadeThatRewinds) {
    const HeroGame folder;
    folder.edit("const int64_t now = tick_count(world);", R"(const int64_t now = tick_count(world);
        if (now == 1) play_animation(world, game.hero, "Walk", {.speed = 0, .start_seconds = 0.5f});
        if (now == 2) stop_animation(world, game.hero, 10.0f / 60);
        if (now == 7) play_animation(world, game.hero, "Turn", {.speed = 0, .fade_seconds = 10.0f / 60});
        if (game.hero) return;)");
    Playing playing(folder);
    const World& world = *playing.game.simulation.world;
    const Model model = load_model("hero.gltf");
    Scratch scratch;
    const Span<ModelAnimation> animations = animations_of(scratch, model);
    ASSERT_EQ(animations.count, 2);
    EXPECT_STREQ(animations[1].name, "Turn");
    EXPECT_EQ(animations[1].seconds, 1);
    const Span<const char*> joints = joints_of(scratch, model);
    EXPECT_THAT(std::vector<std::string>(joints.begin(), joints.end()), testing::ElementsAre("Arm", "Hand"));
    EXPECT_EQ(model_bounds(model), (Bounds{{0, 0, 0}, {1, 1, 0}}));

    // Half of the walk was left when the turn began, and the turn is half in.
    while (tick_count(world) < 12) playing.run(1);
    const Entity walker = find_entities<Animator>(scratch, world)[0];
    EXPECT_NEAR(joint_transform(world, walker, "Arm").position.x, 10.25, 1e-5);
    playing.run(10);
    EXPECT_EQ(component_count<OlderTracks>(world), 0);
    const uint64_t hash = hash_simulation(playing.game.simulation);
    ASSERT_FALSE(seek_game(playing.game, 12));
    EXPECT_NEAR(joint_transform(world, walker, "Arm").position.x, 10.25, 1e-5);
    playing.run(10);
    EXPECT_EQ(hash_simulation(playing.game.simulation), hash);
}

TEST(Animation, ReplaysAndSaysOnceWhatIsMissing) {
    const HeroGame folder;
    const test::Outcome played = folder.play(140, {"--record", "run.rec"});
    const std::string message = R"(model "hero.gltf" has no animation "walk"; did you mean "Walk"?)";
    EXPECT_THAT(played.errors, HasSubstr(message));
    EXPECT_EQ(played.errors.find(message), played.errors.rfind(message));
    const test::Outcome replayed = folder.rondo("replay", {"run.rec", "--headless", "--json"});
    EXPECT_EQ(replayed.status, 0) << replayed.errors;
    EXPECT_EQ(last_event(replayed).line, last_event(played).line);
}

}  // namespace
}  // namespace rondo::test
