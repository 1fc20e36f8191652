// Plays the showcase's own scripts, and looks at what they cannot: the world.
#include <rondo/window.h>

#include "live/testing/playthrough.h"
#include "playing.h"

namespace rondo::test {
namespace {

const World& play_script(Playing& playing, const std::string& name) {
    GameTest test = {source_dir / "examples/showcase/tests" / (name + ".txt"), name};
    load_test(test);
    play_test(test, playing.game, playing.project, {});
    EXPECT_EQ(test.complaints, std::vector<std::string>{});
    return *playing.game.simulation.world;
}

TEST(Showcase, EachDeviceDrivesTheMenuAndEachLevelPlays) {
    const GameFolder folder("");
    copy_showcase(folder);
    Playing playing(folder);
    for (const std::string device : {"keyboard", "pad", "mouse", "touch"}) {
        SCOPED_TRACE(device);
        const World& world = play_script(playing, "menu_by_" + device);
        EXPECT_TRUE(is_fullscreen(world));
        EXPECT_EQ(world.wishes.width, 1600);
        EXPECT_EQ(world.wishes.height, 900);
        EXPECT_EQ(window_scaling(world).mode, ScalingMode::Letterbox);
        EXPECT_FALSE(has_vsync(world));
        EXPECT_EQ(frame_cap(world), 60);
        EXPECT_EQ(multisampling(world), 2);
        const ActionDesc use = action_binding(world, "use");
        EXPECT_EQ(use.controls[0], Control(device == "pad" ? Key::Space : Key::X));
        EXPECT_EQ(use.controls[1], Control(device == "pad" ? PadButton::RightShoulder : PadButton::South));
        EXPECT_EQ(level_name(world), "lake");
        EXPECT_TRUE(world.clock.quitting);
    }

    const World& world = play_script(playing, "swap_and_reset");
    EXPECT_EQ(action_binding(world, "up").controls[0], Control(Key::W));
    for (const char* level : {"village", "island", "playground", "cliffs"}) play_script(playing, level);
}

}  // namespace
}  // namespace rondo::test
