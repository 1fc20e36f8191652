// Clips, blend modes, sorting by Y, and how the picture meets the window.
#include "render/canvas.h"

#include <rondo/polygons.h>

#include <random>

#include "render/screen.h"

namespace rondo::test {
namespace {

RONDO_ON_EACH_API(Brushes);
RONDO_ON_EACH_API(Letterboxes);

void fill(Canvas& canvas, Color color, int layer = 0) {
    draw_rect(canvas, {.size = {1e4f, 1e4f}, .color = color, .layer = layer});
}

TEST_P(Brushes, ClipKeepsThePixelsThatARectangleFillsAtAnyScale) {
    Screen screen(GetParam());
    std::mt19937 random(1);
    for (const float scale : {1.0f, 1.25f, 1.5f, 1.75f}) {
        for (int i = 0; i < 6; ++i) {
            // Edges on whole and half units often fall on the centres of pixels.
            const auto pick = [&] { return Vec2{float(random() % 180), float(random() % 110)}; };
            const ClipDesc box = {pick(), pick()};
            const auto begin = [&] {
                begin_frame(screen.canvas, {Screen::width, Screen::height, Screen::height / scale});
                begin_screen(screen.canvas);
            };
            begin();
            draw_rect(screen.canvas, {box.center, box.size});
            const Picture expected = screen.show();
            begin();
            push_clip(screen.canvas, box);
            fill(screen.canvas, white);
            EXPECT_EQ(difference(screen.show(), expected), 0) << scale << " " << i;
        }
    }
}

TEST_P(Brushes, ClipsNestAcrossLayersAndEndWithTheirView) {
    Screen screen(GetParam());
    Canvas& canvas = screen.canvas;
    push_clip(canvas, {{-2, 0}, {6, 4}});
    push_clip(canvas, {{2, 0}, {6, 8}});
    fill(canvas, green, 2);
    push_clip(canvas, {{NAN, 0}, {1, 1}});
    fill(canvas, white, 3);
    pop_clip(canvas);
    pop_clip(canvas);
    fill(canvas, red, 1);
    pop_clip(canvas);
    fill(canvas, blue);
    push_clip(canvas, {});
    fill(canvas, green, 4);
    begin_screen(canvas);
    draw_rect(canvas, {{1, 1}, {2, 2}});
    screen.show();
    EXPECT_EQ(screen.at(0, 0), white);
    EXPECT_EQ(screen.at(59, 100), blue);
    EXPECT_EQ(screen.at(139, 100), red);
    EXPECT_EQ(screen.at(140, 60), green);
    EXPECT_EQ(screen.at(140, 59), blue);
    EXPECT_EQ(screen.at(180, 100), blue);
}

TEST_P(Brushes, BlendModesFollowTheirFormulas) {
    Screen screen(GetParam());
    // Of 0.4 under 0.8, by half.
    const std::pair<BlendMode, int> cases[] = {
        {BlendMode::Normal, 153}, {BlendMode::Add, 204}, {BlendMode::Multiply, 92}, {BlendMode::Screen, 163}};
    for (const auto& [mode, expected] : cases) {
        set_blend_mode(screen.canvas, mode);
        fill(screen.canvas, rgba(0xcccccc80), 1);
        set_blend_mode(screen.canvas, BlendMode::Normal);
        fill(screen.canvas, rgb(0x666666));
        screen.show();
        EXPECT_NEAR(screen.at_middle().g, expected, 1);
    }
}

TEST_P(Brushes, SubpixelCoverageBlendsEachChannelByItself) {
    TestPack pack;
    const Image coverage = pack.add_plain_image(rgb(0xff8000));
    pack.mount();
    Screen screen(GetParam());
    set_background(screen.canvas, white);
    draw_sprite(screen.canvas, {.image = coverage, .center = {-2, 0}, .color = black});
    draw_sprite(screen.canvas, {.image = coverage, .color = rgb(0x404040)});
    screen.canvas.front.lanes[detail::lane_index(0)].needs |= detail::needs_subpixels;
    screen.show();
    EXPECT_THAT(screen.at(120, 100), IsAbout(rgb(0x007fff)));
    EXPECT_THAT(screen.at_middle(), IsAbout(rgb(0x409fff)));
}

TEST(SortByY, MatchesALayerForEachHeight) {
    TestPack pack;
    const Image images[] = {pack.add_plain_image(white), pack.add_plain_image(white, 300)};
    pack.mount();
    Screen screen;
    const auto draw = [&](bool is_screen, bool sorts) {
        Canvas& canvas = screen.canvas;
        is_screen ? begin_screen(canvas) : begin_2d(canvas, {Screen::middle, Screen::height});
        if (sorts) sort_layer_by_y(canvas, 0);
        draw_circle(canvas, {Screen::middle, 30, red, 1000});
        std::mt19937 random(2);
        for (int i = 0; i < 200; ++i) {
            const int y = static_cast<int>(random() % 30) * 8 - 16;
            const Vec2 center = {float(random() % 320), float(y)};
            const Color color = rgb(random() & 0xffffff);
            const int layer = sorts ? 0 : is_screen ? y : -y;
            const Image image = images[i % 2];
            switch (i % 5) {
                case 0: draw_sprite(canvas, {image, center, {30, 50}, 0, color, layer}); break;
                case 1:
                    draw_sprite(canvas, {image, center, {30, 50}, 0, color, layer, {}, false, false, {0, 1}});
                    break;
                case 2: draw_ellipse(canvas, {center, {30, 50}, 0, color, layer}); break;
                case 3: draw_nine_slice(canvas, {image, center, {30, 50}, color, layer, {}, {1, 1, 1, 1}, 9}); break;
                default: draw_circle(canvas, {center, 20, color, layer});
            }
        }
        return screen.show();
    };
    for (const bool is_screen : {false, true})
        EXPECT_EQ(count_different(draw(is_screen, true), draw(is_screen, false)), 0);
}

TEST(Letterbox, IsCentredAndAsLargeAsFits) {
    using testing::FieldsAre;
    EXPECT_THAT(picture_box({}, 1000, 700), FieldsAre(0, 0, 1000, 700));
    EXPECT_THAT(picture_box({ScalingMode::PixelPerfect}, 1000, 700), FieldsAre(20, 80, 960, 540));
    EXPECT_THAT(picture_box({ScalingMode::PixelPerfect}, 160, 700), FieldsAre(0, 305, 160, 90));
    EXPECT_THAT(picture_box({ScalingMode::Letterbox, 4, 3}, 1920, 1080), FieldsAre(240, 0, 1440, 1080));
    EXPECT_THAT(picture_box({ScalingMode::Letterbox, 4096, 1}, 1, 1), FieldsAre(0, 0, 1, 1));
}

/// 75 by 45 pixels, each 4 by 4 in the window, from (10, 10). A canvas unit is one of them.
void begin_pixel_frame(Canvas& canvas, bool smooth_scrolling = false) {
    begin_frame(canvas, {.width = Screen::width,
                         .height = Screen::height,
                         .canvas_height = 45,
                         .scaling = {ScalingMode::PixelPerfect, 75, 45, smooth_scrolling}});
    set_background(canvas, blue);
}

TEST_P(Letterboxes, PixelPerfectEnlargesTheGameAndLeavesTheOverlaySharp) {
    const auto noise = [](int x, int y) { return rgb((x * 7919u + y * 104729u) * 2654435761u >> 8); };
    TestPack pack;
    const Image image = pack.add_image(7, 6, noise, ImageFilter::Nearest);
    pack.mount();
    Screen screen(GetParam());
    Canvas& canvas = screen.canvas;
    begin_pixel_frame(canvas);
    EXPECT_EQ(canvas_size(canvas), (Vec2{75, 45}));
    begin_screen(canvas);
    draw_sprite(canvas, {.image = image, .center = {20, 20.3f}, .size = {7, 6}});
    begin_overlay(canvas);
    push_clip(canvas, {{0.125f, 0.125f}, {0.25f, 0.25f}});
    fill(canvas, red);
    screen.show();
    for (int y = 0; y < Screen::height; ++y) {
        for (int x = 0; x < Screen::width; ++x) {
            Color expected = x < 10 || x >= 310 || y < 10 || y >= 190 ? black : x == 10 && y == 10 ? red : blue;
            if (x >= 74 && x < 102 && y >= 78 && y < 102) expected = noise((x - 74) / 4, (y - 78) / 4);
            ASSERT_EQ(screen.at(x, y), expected) << x << ", " << y;
        }
    }
}

TEST_P(Letterboxes, CameraMovesByWholePixelsOfThePictureOrOfTheWindow) {
    Screen screen(GetParam());
    for (const bool is_smooth : {false, true}) {
        for (int step = 0; step < 6; ++step) {
            begin_pixel_frame(screen.canvas, is_smooth);
            begin_2d(screen.canvas, {.center = Vec2{37.5f, 22.5f} + Vec2{0.25f, 0.25f} * step, .height = 45});
            draw_rect(screen.canvas, {{20, 25}, {2, 2}});
            begin_screen(screen.canvas);
            draw_rect(screen.canvas, {{1.5f, 1.5f}, {1, 1}, 0, green});
            screen.show();
            const int moved = is_smooth ? step : (step + 1) / 4 * 4;
            EXPECT_EQ(screen.ink(), 64);
            EXPECT_EQ(screen.at(86 - moved, 86 + moved), white) << step;
            EXPECT_EQ(screen.at(93 - moved, 93 + moved), white) << step;
            EXPECT_EQ(screen.at(14, 14), green);
            EXPECT_EQ(screen.at(17, 17), green);
            EXPECT_EQ(screen.at(10, 10), blue);
            EXPECT_EQ(screen.at(309, 189), blue);
        }
    }
}

TEST(Letterbox, HoldsModelsWithTheSamplesThatAreAskedFor) {
    TestPack pack;
    const Model square = pack.add_square({});
    pack.mount();
    Screen screen;
    const auto count_shades = [&](int samples) {
        set_renderer_samples(*screen.renderer, samples);
        begin_frame(screen.canvas,
                    {.width = Screen::width, .height = Screen::height, .scaling = {ScalingMode::Letterbox, 1, 1}});
        set_background(screen.canvas, blue);
        draw_model(screen.canvas, {.model = square, .scale = {20, 4, 1}, .rotation = rotation_from_angles(0, 0, 0.1f)});
        screen.show();
        int between = 0;
        for (const Color pixel : Span(screen.picture.pixels, Screen::width * Screen::height)) {
            between += pixel != black && pixel != blue && difference(pixel, screen.at_middle()) > 8;
        }
        return between;
    };
    EXPECT_EQ(count_shades(1), 0);
    EXPECT_GT(count_shades(4), 100);
    EXPECT_EQ(screen.at(59, 100), black);
    EXPECT_THAT(screen.at(60, 100), IsAbout(screen.at_middle()));
    EXPECT_EQ(screen.at(60, 0), blue);
}

}  // namespace
}  // namespace rondo::test
