#include <rondo/polygons.h>

#include <cfloat>
#include <cmath>
#include <csetjmp>

#include "formats/png.h"
#include "render/canvas.h"
#include "render/screen.h"

namespace rondo::test {
namespace {

void draw_a_bit_of_everything(Canvas& canvas, Image image) {
    begin_3d(canvas);
    draw_model(canvas, {.model = sphere_model, .position = {-3, 0, 0}, .material = {.image = image}});
    begin_2d(canvas);
    draw_sprite(canvas, {.image = image, .layer = 3});
    draw_circle(canvas, {.center = {3, 0}});
    draw_text(canvas, {.text = "Score", .position = {0, 3}, .size = 1});
}

TEST(Frame, ReportsItsSizeInCanvasUnitsWithoutAGpu) {
    Canvas* canvas = create_canvas(megabyte);
    begin_frame(*canvas, {.width = 3000, .height = 1500, .canvas_height = 720, .tick_fraction = 0.25f});
    EXPECT_EQ(canvas_size(*canvas), (Vec2{1440, 720}));
    EXPECT_EQ(tick_fraction(*canvas), 0.25f);
    destroy_canvas(canvas);
}

TEST(Frame, NothingPilesUpWhenFramesAreNeverRendered) {
    Canvas* canvas = create_canvas(megabyte);
    const auto memory_after = [&](int frames) {
        for (int i = 0; i < frames; ++i) {
            begin_frame(*canvas, {});
            draw_a_bit_of_everything(*canvas, {});
        }
        return canvas->frame_memory.used + canvas->glyphs.arena.used + canvas->images.arena.used;
    };
    const size_t at_first = memory_after(1);
    EXPECT_EQ(memory_after(2000), at_first);
    destroy_canvas(canvas);
}

TEST(Frame, CameraPutsAPointWhereWorldToCanvasSays) {
    Screen screen;
    const Camera2D camera = {.center = {5, -2}, .height = 8, .rotation = 0.7f};
    begin_2d(screen.canvas, camera);
    draw_circle(screen.canvas, {.center = {7, -0.5f}, .radius = 0.1f});
    screen.show();
    const Vec2 expected = world_to_canvas(camera, canvas_size(screen.canvas), {7, -0.5f});
    EXPECT_EQ(screen.at(static_cast<int>(expected.x), static_cast<int>(expected.y)), white);
}

TEST(Frame, LaterViewCoversAnEarlierOneWhateverTheLayers) {
    Screen screen;
    draw_rect(screen.canvas, {.color = red, .layer = 100});
    begin_2d(screen.canvas);
    draw_rect(screen.canvas, {.color = green, .layer = -100});
    screen.show();
    EXPECT_EQ(screen.at_middle(), green);
}

TEST(Frame, CanBeAddedToAndRenderedAgain) {
    Screen screen;
    draw_rect(screen.canvas, {.size = {4, 4}, .color = red});
    render_frame(*screen.renderer, screen.canvas);
    draw_rect(screen.canvas, {.color = green});
    screen.show();
    EXPECT_EQ(screen.at_middle(), green);
    EXPECT_EQ(screen.at(130, 100), red);
}

TEST(Frame, FollowsAChangeOfSize) {
    Screen screen;
    draw_model(screen.canvas, {.model = cube_model});
    screen.show();
    begin_frame(screen.canvas, {.width = 101, .height = 51});
    draw_model(screen.canvas, {.model = cube_model, .material = {.unlit = true}});
    const Picture picture = screen.show();
    ASSERT_EQ(picture.width, 101);
    ASSERT_EQ(picture.height, 51);
    EXPECT_THAT(screen.at(50, 25), IsAbout(white));
    EXPECT_EQ(screen.at(0, 0), rgb(0x14161c));
}

TEST(Frame, FullDrawMemoryNamesItsSettingAndTheNextFrameIsClean) {
    static std::jmp_buf escape;
    static std::string message;
    Screen screen;
    draw_a_bit_of_everything(screen.canvas, {});
    const Picture before = screen.show();

    set_panic_handler([](const char* text) {
        message = text;
        std::longjmp(escape, 1);
    });
    if (setjmp(escape) == 0) {
        begin_screen(screen.canvas);
        for (int layer = 0;; ++layer) draw_sprites(screen.canvas, {.layer = layer}, {.count = 1000});
    }
    set_panic_handler(nullptr);
    EXPECT_THAT(message, testing::HasSubstr("memory.draw_mb"));

    begin_frame(screen.canvas, {.width = Screen::width, .height = Screen::height});
    set_background(screen.canvas, black);
    draw_a_bit_of_everything(screen.canvas, {});
    EXPECT_EQ(difference(screen.show(), before), 0);
}

TEST(Frame, ShowsNewAssetsAfterAMount) {
    TestPack pack;
    const Image image = pack.add_plain_image(red, 32);
    const Model model = pack.add_square({.color_texture = {image}, .unlit = true});
    pack.mount();
    Screen screen;
    const auto draw = [&] {
        draw_sprite(screen.canvas, {.image = image, .center = {-4, 0}});
        draw_model(screen.canvas, {.model = model});
    };
    // The first frame is rendered only after the assets that it was drawn with have gone.
    for (const Color color : {green, blue}) {
        draw();
        pack.items.clear();
        pack.add_plain_image(color, color == green ? 2 : 400);
        pack.add_square({.color_texture = {image}, .unlit = true});
        pack.mount();
        screen.show();
        draw();
        screen.show();
        EXPECT_EQ(screen.at(80, 100), color);
        EXPECT_THAT(screen.at_middle(), IsAbout(color));
    }
}

TEST(Frame, WildNumbersHarmNothingElse) {
    Screen screen;
    Canvas& canvas = screen.canvas;
    for (const float wild : {NAN, INFINITY, -INFINITY, FLT_MAX, -1e20f, 1e-40f, 0.0f}) {
        for (int view = 0; view < 4; ++view) {
            if (view == 1) begin_2d(canvas, {.height = wild});
            if (view == 2) begin_2d(canvas, {.center = {wild, wild}});
            if (view == 3) begin_3d(canvas, {.position = {0, wild, wild}, .field_of_view = wild});
            for (const Vec2 center : {Vec2{}, {wild, wild}}) {
                draw_sprite(canvas, {.center = center, .size = {wild, 1}, .rotation = wild});
                draw_rect(canvas, {center, {wild, wild}, 0, white, 0, wild, wild});
                draw_circle(canvas, {center, wild, white, 0, wild});
                draw_line(canvas, {center, {1, wild}, wild});
                const Vec2 points[] = {center, {1, wild}, {-1, 1}, {1, 2}};
                draw_polygon(canvas, {points, center, 0, white, 0, wild});
                draw_polyline(canvas, {points, wild});
                draw_ellipse(canvas, {center, {wild, 1}, 0, white, 0, 0.1f});
                draw_pie(canvas, {center, 1, wild, wild});
                draw_arc(canvas, {center, wild, 0, 1, wild});
                push_clip(canvas, {center, {wild, 1}});
                draw_nine_slice(canvas, {.center = center, .borders = {1, 0, 0, 1}, .scale = wild, .tiled = true});
                pop_clip(canvas);
                draw_text(canvas, {"wild\ntext", center, wild});
                draw_text(canvas, {"wild\ntext", center, 1, 0, white, 0, Anchor::Center});
                draw_model(canvas, {.model = cube_model,
                                    .position = {center.x, 0, 0},
                                    .scale = {wild, 1, 1},
                                    .material = {.color = fade(red, 0.5f), .emission = wild}});
                draw_point_light(canvas, {{center.x, 0, 1}, white, wild, wild});
                draw_billboard(canvas, {.position = {center.x, 0, 0}, .size = {wild, 1}, .rotation = wild});
                draw_blob_shadow_3d(canvas, {.radius = wild, .normal = {wild, 0, 0}});
                draw_debug_sphere(canvas, {{center.x, 0, 0}, wild});
            }
            draw_model(canvas, {.model = cube_model, .material = {.metallic = wild, .roughness = wild}});
            draw_sky(canvas, {.sun_size = wild});
            set_lighting(canvas, {.shadow_distance = wild, .shadow_resolution = -1, .exposure = wild});
        }
        begin_2d(canvas);
        draw_rect(canvas, {.color = green});
        screen.show();
        EXPECT_EQ(screen.at_middle(), green) << wild;
    }
}

TEST(Screenshot, SurvivesPngAndADamagedFileIsNamed) {
    TemporaryArena arena;
    Color pixels[] = {red, green, blue, white, black, rgba(0x12345678)};
    const Bytes file = encode_png({3, 2, pixels}, arena);
    Picture picture;
    Error error;
    ASSERT_TRUE(decode_png("shot.png", file, arena, picture, error));
    ASSERT_EQ(picture.width, 3);
    EXPECT_EQ(difference(picture, {3, 2, pixels}), 0);
    EXPECT_FALSE(decode_png("shot.png", {file.data, 40}, arena, picture, error));
    EXPECT_THAT(error.message, testing::StartsWith("shot.png: "));
}

}  // namespace
}  // namespace rondo::test
