#include "assets/assets.h"
#include "render/stage.h"

namespace rondo::test {
namespace {

TEST(LateAssets, FrameGoesWithoutWhatHasNotArrivedAndNeverShowsAnythingElse) {
    TestPack pack;
    const Image small = pack.add_plain_image(green);
    const Image large = pack.add_plain_image(red, 2048);
    const Model model = pack.add_square({.color_texture = {pack.add_plain_image(blue, 2048)}, .unlit = true});
    pack.mount();
    Screen screen;
    allow_late_assets(true);

    for (int round = 0; round < 2; ++round) {
        Color sprite;
        Color mesh;
        do {
            draw_sprite(screen.canvas, {.image = small, .center = {-4, 0}});
            draw_sprite(screen.canvas, {.image = large, .center = {4, 0}});
            draw_model(screen.canvas, {.model = model});
            screen.show();
            update_assets();
            sprite = screen.at(240, 100);
            mesh = screen.at_middle();
            ASSERT_EQ(screen.at(80, 100), green) << "a small image is worth the wait";
            ASSERT_THAT(sprite, testing::AnyOf(black, red));
            ASSERT_THAT(mesh, testing::AnyOf(black, blue));
        } while (sprite == black || mesh == black);
        unload_all_assets();
        update_assets();
        screen.show();
    }
}

TEST(LateAssets, StillEntityAppearsWhenItsModelArrives) {
    TestPack pack;
    const Model model = pack.add_square({.color_texture = {pack.add_plain_image(blue, 2048)}, .unlit = true});
    pack.mount();
    Screen screen;
    Stage stage;
    allow_late_assets(true);
    stage.tick([&] { spawn(stage.world(), {.model = model}); });
    do {
        stage.show(screen);
        update_assets();
    } while (screen.at_middle() == black);
    EXPECT_EQ(screen.at_middle(), blue);
}

}  // namespace
}  // namespace rondo::test
