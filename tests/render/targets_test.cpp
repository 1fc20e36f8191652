#include "render/stage.h"

namespace rondo::test {
namespace {

RONDO_ON_EACH_API(Targets);

constexpr Image map = render_target("map");

/// Red at the top left and green at the top right, on blue.
void draw_flag(Canvas& canvas, int width = 64, int height = 32) {
    begin_target(canvas, {.image = map, .width = width, .height = height, .background = blue});
    begin_screen(canvas);
    const Vec2 quarter = canvas_size(canvas) / 2;
    draw_rect(canvas, {.center = quarter / 2, .size = quarter, .color = red});
    draw_rect(canvas, {.center = quarter * Vec2{1.5f, 0.5f}, .size = quarter, .color = green});
    end_target(canvas);
}

void expect_flag(const Screen& screen) {
    EXPECT_THAT(screen.at(140, 80), IsAbout(red));
    EXPECT_THAT(screen.at(180, 80), IsAbout(green));
    EXPECT_THAT(screen.at(140, 120), IsAbout(blue));
    EXPECT_EQ(screen.at(10, 10), black);
}

TEST_P(Targets, AreUprightOnSpritesModelsAndBillboardsAtAnySize) {
    Screen screen(GetParam());
    for (const int side : {64, 1000, 16}) {
        draw_flag(screen.canvas, side, side / 2);
        draw_sprite(screen.canvas, {.image = map, .size = {4, 4}});
        screen.show();
        expect_flag(screen);

        draw_model(screen.canvas, {.model = cube_model, .scale = {4, 4, 4}, .material = {.image = map, .unlit = true}});
        screen.show();
        expect_flag(screen);

        draw_billboard(screen.canvas, {.image = map, .size = {4, 4}, .region = {side / 2, 0, side / 2, side / 4}});
        screen.show();
        EXPECT_THAT(screen.at(140, 120), IsAbout(green));
    }
}

TEST_P(Targets, LookAsTheScreenWouldWithEntitiesAndText) {
    Screen screen(GetParam());
    Stage stage;
    stage.tick([&] { spawn(stage.world(), {.model = sphere_model, .scale = {4, 4, 4}, .material = {.color = red}}); });
    const auto draw_all = [&] {
        begin_3d(screen.canvas, {.position = {2, 3, 8}});
        draw_sky(screen.canvas);
        draw_entities(screen.canvas, stage.world());
        begin_screen(screen.canvas);
        draw_text(screen.canvas, {.text = "Mirror", .position = {8, 8}, .size = 24});
    };
    stage.begin(screen);
    draw_all();
    const Picture direct = screen.show();

    stage.begin(screen);
    begin_target(screen.canvas, {.image = map, .width = Screen::width, .height = Screen::height});
    draw_all();
    end_target(screen.canvas);
    draw_sprite(screen.canvas, {.image = map, .size = {16, 10}});
    EXPECT_EQ(count_different(screen.show(), direct), 0);
}

TEST(TargetFrames, ScreenGoesOnWithItsViewItsLayersAndItsEntities) {
    Screen screen;
    Stage stage;
    stage.tick([&] {
        spawn(stage.world(), {.model = cube_model, .position = {4, 0, 0}, .material = {.color = green, .unlit = true}});
    });
    stage.begin(screen);
    draw_rect(screen.canvas, {.color = red, .layer = 1});
    begin_target(screen.canvas, {.image = map});
    draw_entities(screen.canvas, stage.world());
    end_target(screen.canvas);
    draw_rect(screen.canvas, {.color = blue});
    EXPECT_EQ(canvas_size(screen.canvas), (Vec2{Screen::width, Screen::height}));
    screen.show();
    EXPECT_EQ(screen.at_middle(), red);
    EXPECT_THAT(screen.at(240, 100), IsAbout(green));
}

TEST_P(Targets, AreSeeThroughAndShowTheirOwnLastPicture) {
    Screen screen(GetParam());
    for (int frame = 0; frame < 3; ++frame) {
        begin_target(screen.canvas, {.image = map, .width = 10, .height = 10, .pixel_art = true});
        if (frame == 0) draw_rect(screen.canvas, {.center = {-4.5f, 0.5f}, .color = fade(red, 0.5f)});
        if (frame > 0) draw_sprite(screen.canvas, {.image = map, .center = {1, 0}, .size = {10, 10}});
        end_target(screen.canvas);
        set_background(screen.canvas, blue);
        draw_sprite(screen.canvas, {.image = map, .size = {10, 10}});
        screen.show();
        EXPECT_THAT(screen.at(61 + 20 * frame, 81), IsAbout(rgb(0x80007f)));
        EXPECT_EQ(screen.at(59 + 20 * frame, 81), blue);
    }
}

TEST_P(Targets, AreWhiteInsideThemselvesWhenNewOrResized) {
    Screen screen(GetParam());
    for (const int side : {64, 256}) {
        begin_target(screen.canvas, {.image = map, .width = side, .height = side, .background = blue});
        // The model is small, so that it reads the mip levels.
        draw_model(screen.canvas, {.model = cube_model, .scale = {2, 2, 2}, .material = {.image = map, .unlit = true}});
        end_target(screen.canvas);
        draw_sprite(screen.canvas, {.image = map, .size = {10, 10}});
        screen.show();
        EXPECT_THAT(screen.at_middle(), IsAbout(rgb(0xffffff))) << side;
        EXPECT_THAT(screen.at(70, 100), IsAbout(blue)) << side;
    }
}

TEST(TargetFrames, OldestIsDroppedForANewOne) {
    Screen screen(Api::Gl, 1);
    draw_flag(screen.canvas);
    screen.show();
    for (int i = 0; i < 64; ++i) {
        draw_sprite(screen.canvas, {.image = map, .size = {4, 4}});
        screen.show();
        expect_flag(screen);
        begin_target(screen.canvas, {.image = render_target(std::to_string(i).c_str()), .width = 1, .height = 1});
        end_target(screen.canvas);
    }
    draw_sprite(screen.canvas, {.image = map, .size = {4, 4}});
    screen.show();
    EXPECT_EQ(screen.at(140, 80), black);
}

TEST(TargetFrames, MisuseIsNamed) {
    Canvas& canvas = *create_canvas(megabyte);
    EXPECT_DEATH(end_target(canvas), "call begin_target first");
    EXPECT_DEATH(begin_target(canvas, {.image = {1}}), "must come from render_target");
    EXPECT_DEATH(begin_target(canvas, {.image = map, .width = 0}), "0 by 256");
    begin_target(canvas, {.image = map});
    EXPECT_DEATH(begin_target(canvas, {.image = map}), "call end_target first");
    return_to_screen(canvas);
    EXPECT_DEATH(begin_target(canvas, {.image = map, .width = 8}), "one size in a frame");
    destroy_canvas(&canvas);
}

}  // namespace
}  // namespace rondo::test
